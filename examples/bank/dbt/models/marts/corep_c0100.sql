with capital as (
    select * from {{ ref('int_capital_by_tier') }}
),

items as (
    select
        sum(eligible_amount) filter (where tier = 'CET1' and kind = 'ordinary_shares') as r0040,
        sum(eligible_amount) filter (where tier = 'CET1' and kind = 'share_premium') as r0060,
        sum(eligible_amount) filter (where tier = 'CET1' and kind = 'retained_earnings') as retained_earnings,
        sum(eligible_amount) filter (where tier = 'CET1' and kind = 'other_reserves') as r0200,
        sum(eligible_amount) filter (where tier = 'CET1' and kind = 'goodwill') as r0310,
        sum(eligible_amount) filter (where tier = 'AT1') as at1_capital,
        sum(eligible_amount) filter (where tier = 'T2') as tier2_capital
    from capital
),

subtotals as (
    select *, r0040 + r0060 as r0030, r0310 as r0300 from items
),

cet1 as (
    select *, r0030 + retained_earnings + r0200 + r0300 as cet1_capital from subtotals
),

final as (
    select
        *,
        cet1_capital + at1_capital as tier1_capital,
        cet1_capital + at1_capital + tier2_capital as own_funds
    from cet1
)

select * from final
