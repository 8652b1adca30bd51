title: Screening
note: See [security.md](security.md#what-is-locked-in).
codes:
  MODEL_SQL_NOT_KEPT:
    type: gap
    severity: medium
    principles: [2]
    quotable: false
    meaning: A supplement needs the SQL of a dbt model that the earlier bundle stored without it
    remedy: Name the manifest again in a supplement
