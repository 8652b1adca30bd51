title: Checks and lineage health
note: See [checks.md](checks.md).
codes:
  FILING_NOT_VALIDATED:
    type: gap
    severity: medium
    principles: [7]
    quotable: true
    meaning: Validation is required, and no report is about the filing itself
    remedy: Validate it with Arelle, and supply the log
  VALIDATION_INCONCLUSIVE:
    type: gap
    severity: medium
    principles: [3, 7]
    quotable: false
    meaning: The report has no failure but shows no complete check
    remedy: Run the checks in full and supply that report
  VALIDATION_OTHER_FILE:
    type: gap
    severity: high
    principles: [3, 7]
    quotable: false
    meaning: Arelle validated another file
    remedy: Validate the filed file under its own name
  VALIDATION_OTHER_PERIOD:
    type: gap
    severity: medium
    principles: [3, 7]
    quotable: false
    meaning: The report is about another reference date
    remedy: Supply this period's report only
  VALIDATION_OTHER_RUN:
    type: gap
    severity: medium
    principles: [3, 7]
    quotable: false
    meaning: The checks ran on another version of the data or filing
    remedy: Supply the report of the run that fed the filing
  VALIDATION_UNPLACED:
    type: gap
    severity: medium
    principles: [3, 7]
    quotable: false
    meaning: No single table, file or time is known
    remedy: Supply the manifest or the stored result, or add a tie
  VALIDATION_NOT_IN_LINEAGE:
    type: gap
    severity: low
    principles: [3, 7]
    quotable: false
    meaning: None of the report's tables fed the filing
    remedy: Leave it out, or supply those tables' events
  VALIDATION_LEVELS_MISSING:
    type: gap
    severity: low
    principles: [3, 7]
    quotable: false
    meaning: A text log cannot tell warnings from errors, so both count as failed
    remedy: Have Arelle write JSON
  VALIDATION_TIE_AMBIGUOUS:
    type: gap
    severity: low
    principles: [3, 7]
    quotable: false
    meaning: A report is tied to several tables
    remedy: Narrow the patterns
  VALIDATION_TIE_UNMATCHED:
    type: gap
    severity: low
    principles: [3, 7]
    quotable: false
    meaning: A tie fits no report
    remedy: Supply the report, or correct the name
  DBT_MANIFEST_OTHER_RUN:
    type: gap
    severity: medium
    principles: [2]
    quotable: false
    meaning: Results were placed with another invocation's manifest
    remedy: Copy both files after the same command
  DBT_RUNS_MISSING:
    type: gap
    severity: medium
    principles: [2]
    quotable: false
    meaning: The files under `lineage.dbt` do not show what dbt built, or when
    remedy: Copy the target folder straight after `dbt build` or `dbt run`
  DBT_BUILD_NOT_UNDERSTOOD:
    type: gap
    severity: medium
    principles: [2]
    quotable: false
    meaning: A hook or a custom materialization shapes a table besides its SQL
    remedy: Move that work into the SQL, or declare the hop
  CHECKS_WITHOUT_RESULT:
    type: gap
    severity: medium
    principles: [3]
    quotable: false
    meaning: The manifest defines checks on the filing's tables that no report holds
    remedy: Run them and supply the results
  WAIVER_UNMATCHED:
    type: gap
    severity: low
    principles: [1]
    quotable: false
    meaning: A waiver names no check
    remedy: Correct or remove it
  CHECK_FAILED:
    type: finding
    severity: high
    principles: [3, 7]
    quotable: false
    meaning: A check failed
    remedy: Correct the cause, or record a waiver
  CHECK_ERRORED:
    type: finding
    severity: medium
    principles: [3, 7]
    quotable: false
    meaning: A check could not be evaluated
    remedy: Correct the cause, or record a waiver
  CHECK_WARNED:
    type: finding
    severity: low
    principles: [3, 7]
    quotable: false
    meaning: A check gave a warning
    remedy: Correct the cause, or record a waiver
  HARD_CODED_RELATION:
    type: finding
    severity: low
    principles: [2]
    quotable: false
    meaning: A model reads a table without `ref` or `source`
    remedy: Write the call that the finding gives
  LAYER_BREAK:
    type: finding
    severity: low
    principles: [2]
    quotable: false
    meaning: A later layer reads a source, a staging model combines sources, or a model reads from a later layer
    remedy: Add a staging model, or move the logic
  UNDECLARED_READER:
    type: finding
    severity: low
    principles: [2]
    quotable: false
    meaning: A job or the mapping reads a model that no exposure lists
    remedy: Add the model to an exposure
  ORPHAN_MODEL:
    type: finding
    severity: low
    principles: [2]
    quotable: false
    meaning: No model, exposure or recorded run uses a model
    remedy: Declare its reader, or remove it
  MODEL_SQL_UNREAD:
    type: finding
    severity: low
    principles: [2]
    quotable: false
    meaning: A model could not be searched for hard-coded relations
    remedy: Supply the manifest of `dbt build`
