with source as (
    select * from {{ source('raw', 'capital_instruments') }}
),

cleaned as (
    select
        instrument_id,
        upper(trim(tier)) as tier,
        kind,
        amount
    from source
    where amount > 0
)

select * from cleaned
