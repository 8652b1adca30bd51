with source as (
    select * from {{ source('raw', 'exposures') }}
),

cleaned as (
    select
        exposure_id,
        trim(counterparty_name) as counterparty_name,
        lower(exposure_class) as exposure_class,
        facility,
        amount
    from source
    where amount > 0
)

select * from cleaned
