with flows as (
    select * from {{ ref('int_liquidity_flows') }}
),

totals as (
    select
        sum(liquid_assets) as liquidity_buffer,
        sum(outflows) - least(sum(inflows), 0.75 * sum(outflows)) as net_outflow
    from flows
),

final as (
    select
        liquidity_buffer,
        net_outflow,
        round(liquidity_buffer / net_outflow, 8) as liquidity_coverage_ratio
    from totals
)

select * from final
