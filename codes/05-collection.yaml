title: Collecting evidence
note: See [request-and-mapping.md](request-and-mapping.md).
codes:
  EVIDENCE_NOT_SUPPLIED:
    type: gap
    severity: high
    principles: []
    quotable: true
    meaning: A kind of evidence in `required_evidence` was not named
    remedy: Name it in the request
  EVIDENCE_NOT_FOUND:
    type: gap
    severity: high
    principles: []
    quotable: false
    meaning: A path of the request stands for no file
    remedy: Correct the path
  EVIDENCE_UNREADABLE:
    type: gap
    severity: high
    principles: []
    quotable: false
    meaning: A file cannot be read or is too large
    remedy: Correct it, and add it with a supplement
  SOURCE_UNAVAILABLE:
    type: gap
    severity: high
    principles: []
    quotable: false
    meaning: A server or bucket did not answer
    remedy: Collect again with a supplement
  EVIDENCE_LEFT_BEHIND:
    type: gap
    severity: high
    principles: []
    quotable: false
    meaning: A supplement started from an older version, and lacks a file or a statement that a later one added
    remedy: Give it again in a further supplement
  ROWS_SET_ASIDE:
    type: finding
    severity: low
    principles: [3]
    quotable: false
    meaning: Rows of a table are for another period or entity, or are not booked, and do not count
    remedy: Correct a row that belongs to this filing
  COLUMN_NOT_APPLIED:
    type: finding
    severity: medium
    principles: [3]
    quotable: false
    meaning: A column can change which rows count or what they mean, and was not applied
    remedy: Supply only this filing's rows, without the column
  COLUMN_NOT_READ:
    type: finding
    severity: low
    principles: [3]
    quotable: false
    meaning: A header has a unit that is not understood, so its column was not read
    remedy: Give whole units and UTC, and take the unit out of the header
  VALUE_NOT_READ:
    type: finding
    severity: low
    principles: [3]
    quotable: false
    meaning: A value that only informs, such as an adjustment's date, is doubtful and was left out
    remedy: Write it as the message says
  ENCODING_ASSUMED:
    type: finding
    severity: low
    principles: [3]
    quotable: false
    meaning: A table is not Unicode, and was read as Windows-1252
    remedy: Name its `encoding` in the request, or save it as UTF-8
  WORKBOOK_NOT_AS_SHOWN:
    type: finding
    severity: low
    principles: [3]
    quotable: false
    meaning: A workbook has hidden rows, merged figures, uncalculated formulas or further sheets
    remedy: Check that the rows that were read are the intended ones
  EVIDENCE_SKIPPED:
    type: gap
    severity: high
    principles: []
    quotable: false
    meaning: A folder of evidence holds a hidden file, a link that leads nowhere or a folder that cannot be read
    remedy: Mend or remove it, or name a hidden file by its path
