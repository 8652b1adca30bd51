title: Recomputing
note: See [recomputing.md](recomputing.md).
codes:
  RECOMPUTATION_DIFFERS:
    type: finding
    severity: high
    principles: [3, 7]
    quotable: true
    meaning: The sealed SQL, run on the supplied source data, does not give the filed value
    remedy: Check that the exports are those that the pipeline read, then look for a change that no run records
  SOURCE_DATA_NOT_USED:
    type: gap
    severity: medium
    principles: [3]
    quotable: false
    meaning: An export under `source_data` is of no table on the paths, or cannot be read
    remedy: Name the table as the lineage does, or export it again
