title: Lineage
note: See [lineage.md](lineage.md).
codes:
  FILING_RUN_UNKNOWN:
    type: gap
    severity: high
    principles: [2]
    quotable: true
    meaning: The run that wrote the filing was not found
    remedy: Give `lineage.run_id` and its events, or `lineage.produced_by`
  FILING_RUN_DOUBTFUL:
    type: gap
    severity: high
    principles: [2]
    quotable: false
    meaning: That run failed, has no end, ran twice, began before the reference date or after submission, or wrote no such file
    remedy: Check the run id
  MART_NOT_IN_LINEAGE:
    type: gap
    severity: high
    principles: [2]
    quotable: true
    meaning: No completed run wrote a mapped table
    remedy: Check its name, and supply the events or `lineage.dbt`
  MART_NOT_READ:
    type: gap
    severity: high
    principles: [2]
    quotable: true
    meaning: The filing's run reads neither a mapped table nor anything made from it
    remedy: List it, or correct the mapping
  TABLE_AMBIGUOUS:
    type: gap
    severity: medium
    principles: [2]
    quotable: false
    meaning: A name in the mapping fits several tables
    remedy: Write the full name
  PRODUCER_UNKNOWN:
    type: gap
    severity: medium
    principles: [2]
    quotable: true
    meaning: A table has no producer and is no origin
    remedy: Supply its events or dbt's manifest, or list it under `origins`
  TABLE_NAME_NEAR:
    type: gap
    severity: medium
    principles: [2]
    quotable: false
    meaning: A run wrote a table or path whose name is close to one on the path
    remedy: Join the two under `aliases`, or leave that run out
  WRITE_UNACCOUNTED:
    type: gap
    severity: medium
    principles: [2]
    quotable: false
    meaning: A run changed a table on the path, or may have, in a way that the trace does not show
    remedy: List the table among the outputs of every run that writes it
  INPUT_UNEXPLAINED:
    type: gap
    severity: medium
    principles: [2]
    quotable: true
    meaning: A run lists an input that its SQL does not read
    remedy: Emit a column facet, or declare the hop
  COLUMNS_UNKNOWN:
    type: gap
    severity: medium
    principles: [2, 6]
    quotable: true
    meaning: A hop is known only table by table
    remedy: Emit SQL or a column facet, supply dbt's catalog, or declare the hop
  EMITTED_INPUT_DISCARDED:
    type: gap
    severity: medium
    principles: [2]
    quotable: false
    meaning: A column facet names something that is no dataset
    remedy: Emit the SQL, or declare the hop
  EARLIER_ROWS_NOT_TRACED:
    type: gap
    severity: medium
    principles: [2]
    quotable: true
    meaning: A value comes from the table's own earlier rows
    remedy: Rebuild in full, or write to another table
  READ_ORDER_UNKNOWN:
    type: gap
    severity: medium
    principles: [2]
    quotable: true
    meaning: One run both reads and writes a table
    remedy: Emit one run per table
  READ_TIME_UNKNOWN:
    type: gap
    severity: medium
    principles: [2]
    quotable: true
    meaning: A reader's START event is lost, and its input has several versions
    remedy: Emit and supply every START
  ROW_NOT_PRODUCED:
    type: gap
    severity: high
    principles: [2]
    quotable: true
    meaning: By its constants, the mart's SQL cannot give the row that the mapping's `where` asks for
    remedy: Correct `where`, or map the cell to its own mart
  COLUMN_UNCONFIRMED:
    type: gap
    severity: medium
    principles: [2]
    quotable: true
    meaning: Only the mapping says that a column behind `select *` exists
    remedy: Check its spelling, and supply dbt's catalog
  EVENTS_PRUNED:
    type: gap
    severity: medium
    principles: [2]
    quotable: false
    meaning: A supplement needs events that the earlier bundle did not keep
    remedy: Name all the events in a supplement
  LINEAGE_CIRCULAR:
    type: gap
    severity: medium
    principles: [2]
    quotable: false
    meaning: Hops lead back to themselves
    remedy: Correct the declared hops
  WRITE_OVERLAPS_READ:
    type: gap
    severity: high
    principles: [3]
    quotable: false
    meaning: Either of two versions may have been read
    remedy: Run the jobs in order, and supply all events
  WRITE_FOR_OTHER_PERIOD:
    type: gap
    severity: high
    principles: [3]
    quotable: false
    meaning: A table's last writer ran for another period than an earlier run, whose rows may be those that were read
    remedy: Check the period; run the filing's period again after a backfill
  EVENTS_DAMAGED:
    type: gap
    severity: medium
    principles: [2]
    quotable: false
    meaning: Entries of an event file cannot be read
    remedy: Supply the file as it was written
  TABLE_STALE:
    type: finding
    severity: high
    principles: [3, 5]
    quotable: false
    meaning: A table was rebuilt after it was read and before the filing was made
    remedy: Check whether the newer data should have been filed
  TABLE_REBUILT:
    type: finding
    severity: medium
    principles: [3]
    quotable: false
    meaning: A table was rebuilt after the filing was made
    remedy: Check whether that corrected filed data
  WRITE_FAILED:
    type: finding
    severity: high
    principles: [3, 5]
    quotable: false
    meaning: A write failed just before the table was read
    remedy: Check the data that was read
  LINEAGE_DISAGREES:
    type: finding
    severity: medium
    principles: [2]
    quotable: true
    meaning: The column facet contradicts the SQL
    remedy: Correct the emitter, or qualify the columns
