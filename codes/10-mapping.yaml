title: The mapping
note: See [request-and-mapping.md](request-and-mapping.md).
codes:
  CELLS_UNMAPPED:
    type: gap
    severity: high
    principles: [4, 6]
    quotable: true
    meaning: Filed facts have no entry
    remedy: Add an entry or a pattern
  MAPPING_CONFLICT:
    type: gap
    severity: high
    principles: [2]
    quotable: false
    meaning: Entries contradict each other or the taxonomy
    remedy: Leave one entry that fits
  MAPPING_TOO_WIDE:
    type: gap
    severity: medium
    principles: [2]
    quotable: false
    meaning: A concept, or a cell without `*`, fits facts that differ
    remedy: Name the whole cell or the datapoint, add `dimensions`, or write `*`
  MAPPING_CELLS_NOT_TOLD_APART:
    type: gap
    severity: medium
    principles: [2]
    quotable: false
    meaning: Cells with different values are mapped to one column, and nothing says which row is whose
    remedy: Add `where`, or name each cell's column
  MAPPING_ENTRY_STRAY:
    type: gap
    severity: medium
    principles: [2]
    quotable: false
    meaning: An entry fits no cell of the taxonomy, and a wider one maps facts that it may have been meant for
    remedy: Correct or remove the entry
  CELL_NOT_VERIFIED:
    type: gap
    severity: medium
    principles: [7]
    quotable: true
    meaning: Only the mapping says which cell a fact is in
    remedy: Supply the taxonomy
  MAPPING_DIFFERS:
    type: finding
    severity: low
    principles: [2]
    quotable: true
    meaning: The entry's `unit` or `decimals` is not the filed one
    remedy: Correct whichever is wrong
  SCALE_NOT_UNITS:
    type: finding
    severity: high
    principles: [7]
    quotable: true
    meaning: An amount has a `scale` of 0.001 or less, so it was filed in thousands or more
    remedy: Resubmit it in whole units
