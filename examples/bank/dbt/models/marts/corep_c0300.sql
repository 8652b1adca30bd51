with capital as (
    select * from {{ ref('corep_c0100') }}
),

risk as (
    select * from {{ ref('corep_c0200') }}
),

final as (
    select
        round(capital.cet1_capital / risk.total_risk_exposure, 8) as cet1_ratio,
        round(capital.tier1_capital / risk.total_risk_exposure, 8) as tier1_ratio,
        round(capital.own_funds / risk.total_risk_exposure, 8) as total_capital_ratio
    from capital
    cross join risk
)

select * from final
