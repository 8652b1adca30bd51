{#- Each row of an exposure class is the total of that class's sheet in C 07.00. #}
{%- set sheets = {
    'r0070': 'qx16', 'r0080': 'qx23', 'r0120': 'qx19', 'r0125': 'qx2036', 'r0131': 'qx2037', 'r0140': 'qx26',
    'r0151': 'qx2039', 'r0154': 'qx2042', 'r0159': 'qx2058', 'r0160': 'qx12', 'r0180': 'qx13', 'r0210': 'qx1',
} -%}

with credit_risk as (
    select * from {{ ref('corep_c0700') }}
),

classes as (
    select
        {%- for row, sheet in sheets.items() %}
        sum(value) filter (where sheet = 'eba_qEC:{{ sheet }}') as {{ row }}{{ ',' if not loop.last }}
        {%- endfor %}
    from credit_risk
    where row_code = '0010' and column_code = '0220'
),

mortgages as (
    select *, r0151 + r0154 + r0159 as r0150 from classes
),

all_classes as (
    select *, r0070 + r0080 + r0120 + r0125 + r0131 + r0140 + r0150 + r0160 + r0180 + r0210 as r0060 from mortgages
),

-- This bank has no securitisations, internal models, other risks or output floor.
final as (
    select *, r0060 as r0050, r0060 as r0040, r0060 as r0036, r0060 as total_risk_exposure from all_classes
)

select * from final
