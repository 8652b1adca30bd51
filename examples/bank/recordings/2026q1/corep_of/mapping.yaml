version: "2026.1"
mappings:
  # The headline figures have columns with names. The catalog ties those columns to their glossary terms.
  - cell: C 01.00 r0010 c0010
    source_table: mart.corep_c0100
    source_column: own_funds
    label: Own funds
  - cell: C 01.00 r0015 c0010
    source_table: mart.corep_c0100
    source_column: tier1_capital
    label: Tier 1 capital
  - cell: C 01.00 r0020 c0010
    source_table: mart.corep_c0100
    source_column: cet1_capital
    label: Common Equity Tier 1 capital
  - cell: C 01.00 r0130 c0010
    source_table: mart.corep_c0100
    source_column: retained_earnings
    label: Retained earnings
  - cell: C 01.00 r0530 c0010
    source_table: mart.corep_c0100
    source_column: at1_capital
    label: Additional Tier 1 capital
  - cell: C 01.00 r0750 c0010
    source_table: mart.corep_c0100
    source_column: tier2_capital
    label: Tier 2 capital
  - cell: C 02.00.a r0010 c0010
    source_table: mart.corep_c0200
    source_column: total_risk_exposure
    label: Total risk exposure amount
  - cell: C 03.00 r0010 c0010
    source_table: mart.corep_c0300
    source_column: cet1_ratio
    label: CET1 capital ratio
  - cell: C 03.00 r0030 c0010
    source_table: mart.corep_c0300
    source_column: tier1_ratio
    label: Tier 1 capital ratio
  - cell: C 03.00 r0050 c0010
    source_table: mart.corep_c0300
    source_column: total_capital_ratio
    label: Total capital ratio

  # Every other row of the wide marts has a column that is named after it.
  - cell: "C 01.00 *"
    source_table: mart.corep_c0100
    source_column: "r{row}"
    term: COREP.capital.cet1-item
  - cell: "C 02.00.a *"
    source_table: mart.corep_c0200
    source_column: "r{row}"
    term: COREP.capital.risk-weighted-amount

  # The long mart has a row for each fact. qEBB is the exposure class, the key of the template's sheets.
  - cell: "C 07.00.a *"
    source_table: mart.corep_c0700
    source_column: value
    where: { sheet: "{qEBB}", row_code: "{row}", column_code: "{column}" }
    term: COREP.capital.credit-risk
