version: "2026.1"
mappings:
  - cell: C 76.00.a r0010 c0010
    source_table: mart.corep_c7600
    source_column: liquidity_buffer
    label: Liquidity buffer
  - cell: C 76.00.a r0020 c0010
    source_table: mart.corep_c7600
    source_column: net_outflow
    label: Net liquidity outflow
  - cell: C 76.00.a r0030 c0010
    source_table: mart.corep_c7600
    source_column: liquidity_coverage_ratio
    label: Liquidity coverage ratio
