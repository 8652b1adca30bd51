title: Reconciliations with the ledger and other reports
note: See [controls.md](controls.md).
codes:
  RECONCILIATION_UNEXPLAINED:
    type: finding
    severity: high
    principles: [3, 7]
    quotable: true
    meaning: A difference beyond the filed accuracy is not explained
    remedy: Correct the wrong figure, or explain the difference
  RECONCILIATION_NO_REVIEWER:
    type: finding
    severity: medium
    principles: [1, 3]
    quotable: true
    meaning: No reviewer is named
    remedy: Have it reviewed
  RECONCILIATION_REPEATED:
    type: finding
    severity: low
    principles: [3]
    quotable: true
    meaning: A row repeats another, and counts once
    remedy: Remove it
  RECONCILIATION_INCOMPLETE:
    type: gap
    severity: medium
    principles: [3]
    quotable: true
    meaning: An explained amount has no explanation
    remedy: Complete the row
  RECONCILIATION_NOT_COMPARED:
    type: gap
    severity: medium
    principles: [3]
    quotable: true
    meaning: The row may mean another fact, contradicts another row, or cannot be set against the filed value
    remedy: Give the whole cell, its keys and one amount in the filed currency
  RECONCILIATION_UNMATCHED:
    type: gap
    severity: medium
    principles: [3]
    quotable: false
    meaning: The row fits no filed fact
    remedy: Correct the cell or keys
  RECONCILIATION_OTHER_PERIOD:
    type: gap
    severity: medium
    principles: [3]
    quotable: false
    meaning: Rows give another reference date, and reconcile nothing
    remedy: Correct the date, or supply only this period's rows
