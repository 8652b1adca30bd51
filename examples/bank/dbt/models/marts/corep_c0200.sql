with exposures as (
    select * from {{ ref('int_weighted_exposures') }}
),

final as (
    select sum(risk_weighted_amount) as total_risk_exposure
    from exposures
)

select * from final
