with source as (
    select * from {{ source('raw', 'liquidity_positions') }}
),

cleaned as (
    select
        position_id,
        lower(category) as category,
        amount
    from source
    where amount > 0
)

select * from cleaned
