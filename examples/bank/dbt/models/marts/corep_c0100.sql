with capital as (
    select * from {{ ref('int_capital_by_tier') }}
),

tiers as (
    select
        sum(eligible_amount) filter (where tier = 'CET1') as cet1_capital,
        sum(eligible_amount) filter (where kind = 'retained_earnings') as retained_earnings,
        sum(eligible_amount) filter (where tier = 'AT1') as at1_capital,
        sum(eligible_amount) filter (where tier = 'T2') as tier2_capital
    from capital
),

final as (
    select
        *,
        cet1_capital + at1_capital as tier1_capital,
        cet1_capital + at1_capital + tier2_capital as own_funds
    from tiers
)

select * from final
