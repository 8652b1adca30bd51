{{ config(materialized='view') }}

{#- The bank changes its method with the second quarter. Earlier dates keep the old one when they are run again. #}
{%- set undrawn_factor = '0.40' if env_var('DBT_ENV_CUSTOM_ENV_reporting_date') >= '2026-06-30' else '0.50' %}

with exposures as (
    select * from {{ ref('stg_exposures') }}
),

risk_weights as (
    select * from {{ ref('risk_weights') }}
),

converted as (
    select
        exposure_id,
        exposure_class,
        facility,
        amount as original_exposure,
        case when facility = 'undrawn' then amount * {{ undrawn_factor }} else amount end as exposure_value
    from exposures
),

weighted as (
    select
        converted.exposure_id,
        converted.facility,
        risk_weights.sheet,
        risk_weights.weight_row,
        converted.original_exposure,
        converted.exposure_value,
        converted.exposure_value * risk_weights.risk_weight as risk_weighted_amount
    from converted
    inner join risk_weights on converted.exposure_class = risk_weights.exposure_class
)

select * from weighted
