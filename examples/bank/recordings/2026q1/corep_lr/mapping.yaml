version: "2026.1"
mappings:
  - cell: C 47.00 r0300 c0010
    source_table: mart.corep_c4700
    source_column: total_exposure
    label: "Total leverage ratio exposure, transitional"
  - cell: C 47.00 r0320 c0010
    source_table: mart.corep_c4700
    source_column: tier1_capital
    label: "Tier 1 capital, transitional"
  - cell: C 47.00 r0340 c0010
    source_table: mart.corep_c4700
    source_column: leverage_ratio
    label: "Leverage ratio, transitional"
