sources:
  - name: raw
    config:
      loaded_at_field: loaded_at
      freshness:
        error_after: { count: 24, period: hour }
    tables:
      - name: capital_instruments
      - name: exposures
      - name: liquidity_positions

models:
  - name: stg_capital_instruments
    columns:
      - name: instrument_id
        data_tests: [unique]
      - name: tier
        data_tests:
          - accepted_values:
              arguments: { values: [CET1, AT1, T2] }
      - name: amount
        data_tests: [not_null]
  - name: stg_exposures
    columns:
      - name: exposure_id
        data_tests: [unique]
      - name: exposure_class
        data_tests:
          - relationships:
              arguments: { to: ref('risk_weights'), field: exposure_class }
  - name: stg_liquidity_positions
    columns:
      - name: position_id
        data_tests: [unique]
