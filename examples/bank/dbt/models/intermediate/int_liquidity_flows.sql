{{ config(materialized='ephemeral') }}

with positions as (
    select * from {{ ref('stg_liquidity_positions') }}
),

weighted as (
    select
        amount * case category when 'level_1_asset' then 1.00 when 'level_2a_asset' then 0.85 else 0 end as liquid_assets,
        amount * case category
            when 'stable_retail_deposit' then 0.05
            when 'other_retail_deposit' then 0.10
            when 'corporate_deposit' then 0.40
            else 0
        end as outflows,
        amount * case category when 'loan_repayment' then 0.50 else 0 end as inflows
    from positions
)

select * from weighted
