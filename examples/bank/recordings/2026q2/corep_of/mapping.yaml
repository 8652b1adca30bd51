version: "2026.1"
mappings:
  - cell: C 01.00 r0010 c0010
    source_table: mart.corep_c0100
    source_column: own_funds
    label: Own funds
    term: COREP.capital.own-funds
  - cell: C 01.00 r0015 c0010
    source_table: mart.corep_c0100
    source_column: tier1_capital
    label: Tier 1 capital
    term: COREP.capital.tier1-capital
  - cell: C 01.00 r0020 c0010
    source_table: mart.corep_c0100
    source_column: cet1_capital
    label: Common Equity Tier 1 capital
    term: COREP.capital.cet1-capital
  - cell: C 01.00 r0130 c0010
    source_table: mart.corep_c0100
    source_column: retained_earnings
    label: Retained earnings
    term: COREP.capital.retained-earnings
  - cell: C 01.00 r0530 c0010
    source_table: mart.corep_c0100
    source_column: at1_capital
    label: Additional Tier 1 capital
    term: COREP.capital.at1-capital
  - cell: C 01.00 r0750 c0010
    source_table: mart.corep_c0100
    source_column: tier2_capital
    label: Tier 2 capital
    term: COREP.capital.tier2-capital
  - cell: C 02.00.a r0010 c0010
    source_table: mart.corep_c0200
    source_column: total_risk_exposure
    label: Total risk exposure amount
    term: COREP.capital.total-risk-exposure
  - cell: C 03.00 r0010 c0010
    source_table: mart.corep_c0300
    source_column: cet1_ratio
    label: CET1 capital ratio
    term: COREP.capital.cet1-ratio
  - cell: C 03.00 r0030 c0010
    source_table: mart.corep_c0300
    source_column: tier1_ratio
    label: Tier 1 capital ratio
    term: COREP.capital.tier1-ratio
  - cell: C 03.00 r0050 c0010
    source_table: mart.corep_c0300
    source_column: total_capital_ratio
    label: Total capital ratio
    term: COREP.capital.total-capital-ratio
