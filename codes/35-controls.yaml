title: Reconciliation, adjustments, run log and sign-off
note: See [controls.md](controls.md).
codes:
  MART_MISMATCH:
    type: finding
    severity: high
    principles: [7]
    quotable: true
    meaning: The filed value is not the expected one
    remedy: Correct it, record the adjustment or state the scale
  MART_VALUE_AMBIGUOUS:
    type: gap
    severity: medium
    principles: [7]
    quotable: false
    meaning: No one mart value belongs to the fact
    remedy: Give the full table name, cell and keys, once
  MART_PRECISION_UNKNOWN:
    type: gap
    severity: medium
    principles: [7]
    quotable: true
    meaning: A difference cannot be judged
    remedy: Supply the taxonomy
  MART_COLUMN_MISSING:
    type: gap
    severity: medium
    principles: [7]
    quotable: false
    meaning: A mart's export lacks a column that the mapping reads
    remedy: Export it, or correct the mapping
  MART_CURRENCY_DIFFERS:
    type: gap
    severity: medium
    principles: [7]
    quotable: true
    meaning: A mart value or an adjustment is not in the filed currency
    remedy: Supply it in the filed currency
  ADJUSTMENT_NO_CHECKER:
    type: finding
    severity: medium
    principles: [1, 3]
    quotable: true
    meaning: No checker is named
    remedy: Have it checked
  ADJUSTMENT_SELF_CHECKED:
    type: finding
    severity: medium
    principles: [1, 3]
    quotable: true
    meaning: Maker and checker are the same
    remedy: Have a second person check it
  ADJUSTMENT_INCOMPLETE:
    type: gap
    severity: medium
    principles: [1, 3]
    quotable: true
    meaning: No maker or no reason
    remedy: Complete the row
  ADJUSTMENT_UNMATCHED:
    type: gap
    severity: medium
    principles: [3]
    quotable: false
    meaning: The row fits no filed fact. If its cell was filed, that cell's answers say so too
    remedy: Correct the cell or keys
  ADJUSTMENT_OTHER_PERIOD:
    type: gap
    severity: medium
    principles: [3]
    quotable: false
    meaning: Rows of the register give another reference date, and adjust nothing
    remedy: Correct the date, or supply only this period's rows
  ADJUSTMENT_AMBIGUOUS:
    type: gap
    severity: medium
    principles: [3]
    quotable: false
    meaning: The row fits several facts, gives part of an address, or may be about facts that could not be placed
    remedy: Give the whole cell and every key, and the taxonomy
  RUN_LOG_UNEXPLAINED_DROP:
    type: finding
    severity: high
    principles: [3, 4]
    quotable: true
    meaning: Rows were lost with no known cause
    remedy: Find them, or log them as rejected
  RUN_LOG_TOTAL_CHANGED:
    type: finding
    severity: high
    principles: [3, 4]
    quotable: false
    meaning: The same number of rows has another total
    remedy: Find the change, or total the same amount
  RUN_LOG_COUNT_DIFFERS:
    type: finding
    severity: medium
    principles: [3, 4]
    quotable: true
    meaning: The log and the lineage event give different counts
    remedy: Correct the wrong one
  RUN_LOG_OTHER_RUN:
    type: gap
    severity: medium
    principles: [3, 4]
    quotable: true
    meaning: A table is logged, but not for the run on the path
    remedy: Log the OpenLineage run id, and supply the events of the run that loaded the table
  RUN_LOG_AMBIGUOUS:
    type: gap
    severity: medium
    principles: [3, 4]
    quotable: false
    meaning: Rows disagree, or a name fits two tables
    remedy: Log full names, once for each run and file
  APPROVAL_OTHER_FILING:
    type: finding
    severity: high
    principles: [1]
    quotable: true
    meaning: Other bytes were approved
    remedy: Have the filed file approved
  APPROVAL_SELF_CHECKED:
    type: finding
    severity: medium
    principles: [1]
    quotable: true
    meaning: A maker also checked, or one name holds every role
    remedy: Have a second person check
  APPROVAL_AFTER_SUBMISSION:
    type: finding
    severity: medium
    principles: [1, 5]
    quotable: true
    meaning: The approval is later than `submitted_at`
    remedy: Approve before filing
  APPROVAL_NOT_TIED:
    type: gap
    severity: medium
    principles: [1]
    quotable: true
    meaning: The approval names no hash
    remedy: Record `filing_sha256`
  APPROVAL_TIME_UNREADABLE:
    type: gap
    severity: low
    principles: [1]
    quotable: true
    meaning: "`at` is not an ISO 8601 time"
    remedy: Correct it
  RECEIPT_REJECTED:
    type: finding
    severity: high
    principles: [5, 11]
    quotable: true
    meaning: The stated status is a refusal
    remedy: Correct the filing and resubmit
  RECEIPT_OTHER_FILING:
    type: gap
    severity: high
    principles: [5, 11]
    quotable: true
    meaning: The receipt names another hash or file
    remedy: Supply the right receipt in a supplement
