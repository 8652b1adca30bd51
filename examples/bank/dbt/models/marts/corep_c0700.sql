{#- This bank has no provisions, collateral or supporting factors, so some of the template's columns are equal. #}
{%- set columns = {
    '0010': 'original_exposure', '0040': 'original_exposure', '0150': 'original_exposure',
    '0200': 'exposure_value', '0215': 'risk_weighted_amount', '0220': 'risk_weighted_amount',
} -%}

with exposures as (
    select * from {{ ref('int_weighted_exposures') }}
),

-- An exposure counts in three rows: the total, on or off the balance sheet, and its risk weight.
by_row as (
    select '0010' as row_code, * from exposures
    union all
    select case when facility = 'undrawn' then '0080' else '0070' end, * from exposures
    union all
    select weight_row, * from exposures
),

-- It also counts on two sheets: that of its class, and that of all classes.
totals as (
    select
        coalesce(sheet, 'eba_qEC:qx01') as sheet,
        row_code,
        sum(original_exposure) as original_exposure,
        sum(exposure_value) as exposure_value,
        sum(risk_weighted_amount) as risk_weighted_amount
    from by_row
    group by row_code, rollup (sheet)
),

final as (
    {%- for code, amount in columns.items() %}
    select sheet, row_code, '{{ code }}' as column_code, {{ amount }} as value from totals
    {{- ' union all' if not loop.last }}
    {%- endfor %}
)

select * from final
