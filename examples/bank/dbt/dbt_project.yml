name: bank
version: "1.0.0"
profile: bank

flags:
  send_anonymous_usage_stats: false

models:
  bank:
    +materialized: table
    staging:
      +schema: staging
    intermediate:
      +schema: intermediate
    marts:
      +schema: mart

seeds:
  bank:
    +schema: reference
    risk_weights:
      +column_types: { risk_weight: numeric, weight_row: text }
