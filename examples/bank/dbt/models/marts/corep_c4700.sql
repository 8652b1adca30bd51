with capital as (
    select * from {{ ref('corep_c0100') }}
),

exposures as (
    select sum(exposure_value) as total_exposure from {{ ref('int_weighted_exposures') }}
),

final as (
    select
        exposures.total_exposure,
        capital.tier1_capital,
        round(capital.tier1_capital / exposures.total_exposure, 8) as leverage_ratio
    from capital
    cross join exposures
)

select * from final
