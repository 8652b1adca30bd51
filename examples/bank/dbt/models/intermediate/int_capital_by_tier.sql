with instruments as (
    select * from {{ ref('stg_capital_instruments') }}
),

totals as (
    select
        tier,
        kind,
        sum(case when kind = 'goodwill' then -amount else amount end) as eligible_amount
    from instruments
    group by tier, kind
)

select * from totals
