models:
  - name: corep_c0100
    columns:
      - name: cet1_capital
        data_tests: [not_null]
  - name: corep_c0200
    columns:
      - name: total_risk_exposure
        data_tests: [not_null]
  - name: corep_c0300
    columns:
      - name: cet1_ratio
        data_tests: [not_null]
  - name: corep_c0700
    columns:
      - name: value
        data_tests: [not_null]
  - name: corep_c4700
    columns:
      - name: leverage_ratio
        data_tests: [not_null]
  - name: corep_c7600
    columns:
      - name: liquidity_coverage_ratio
        data_tests: [not_null]

exposures:
  - name: corep_of
    type: application
    owner: { name: regulatory-reporting }
    depends_on:
      - ref('corep_c0100')
      - ref('corep_c0200')
      - ref('corep_c0300')
      - ref('corep_c0700')
  - name: corep_lr
    type: application
    owner: { name: regulatory-reporting }
    depends_on:
      - ref('corep_c4700')
  - name: corep_lcr_da
    type: application
    owner: { name: regulatory-reporting }
    depends_on:
      - ref('corep_c7600')
