# One entry for each run of the pipeline. A file in a later delivery replaces the one of the same name.
2026q1:
  reference_date: "2026-03-31"
  code_version: release-2026.1
  deliveries: [2026q1]
  filings:
    corep_of:
      submission_id: 2026q1-own-funds-1
      adjustments: sources/2026q1/adjustments.csv
      waivers: &credit_balance
        - check: expect_column_min_to_be_between
          reason: One loan account is in credit. It is no exposure, and staging leaves it out.
          by: credit-risk-data
          issue: DQ-17
    corep_lr:
      submission_id: 2026q1-leverage-1
      waivers: *credit_balance
    corep_lcr_da:
      submission_id: 2026q1-liquidity-1
  receipt_for: corep_of

2026q1-corrected:
  reference_date: "2026-03-31"
  code_version: release-2026.1
  deliveries: [2026q1, 2026q1-corrected]
  filings:
    corep_of:
      submission_id: 2026q1-own-funds-2
      reason: A Tier 2 bond in its last five years had been delivered without amortisation
      adjustments: sources/2026q1/adjustments.csv
      waivers: *credit_balance

2026q2:
  reference_date: "2026-06-30"
  code_version: release-2026.2
  deliveries: [2026q2]
  filings:
    corep_of:
      submission_id: 2026q2-own-funds-1
    corep_lr:
      submission_id: 2026q2-leverage-1
    corep_lcr_da:
      submission_id: 2026q2-liquidity-1
