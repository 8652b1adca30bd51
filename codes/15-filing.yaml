title: The filing
note: See [filings.md](filings.md).
codes:
  TAXONOMY_LACKS_MODULE:
    type: gap
    severity: high
    principles: [7]
    quotable: false
    meaning: The taxonomy lacks the filing's entry point
    remedy: Name the packages of the filing's release
  TAXONOMY_LACKS_TABLE:
    type: gap
    severity: medium
    principles: [7]
    quotable: false
    meaning: It lacks a table that an XML filing declares, so a fact may have more cells than shown
    remedy: Supply the whole release
  FACTS_WITHOUT_CELL:
    type: gap
    severity: medium
    principles: [4]
    quotable: false
    meaning: Facts fit no cell of the taxonomy
    remedy: Supply the whole release, and validate the filing
  KEY_COLUMNS_UNKNOWN:
    type: gap
    severity: medium
    principles: [4]
    quotable: false
    meaning: A table's keys cannot be told from its facts
    remedy: Supply that table's taxonomy
  TEMPLATE_NOT_DECLARED:
    type: finding
    severity: medium
    principles: [4]
    quotable: false
    meaning: A template has facts and is not declared as filed
    remedy: Correct the filing indicators
  EMPTY_TABLE_NOT_FILED:
    type: finding
    severity: medium
    principles: [4]
    quotable: false
    meaning: The package holds an empty table file of a template that is declared as not filed
    remedy: Leave the file out
  DECIMALS_SUFFIX_USED:
    type: finding
    severity: medium
    principles: [3]
    quotable: false
    meaning: A value states its own decimals, as in `4250000000d-6`. xBRL-CSV allows that, and the EBA forbids it.
    remedy: State decimals in `parameters.csv`
  FILING_NAME_DIFFERS:
    type: finding
    severity: low
    principles: [7]
    quotable: false
    meaning: The name gives another entity or date than the content
    remedy: Check that it is the file that was sent
  FILING_MIXES_SERIES:
    type: finding
    severity: high
    principles: [7]
    quotable: false
    meaning: Some facts are about another entity or date; they carry the key `entity` or `period`
    remedy: File one series at a time
  DUPLICATES_INCONSISTENT:
    type: finding
    severity: high
    principles: [7]
    quotable: false
    meaning: One fact is filed with different values
    remedy: Correct the filing and resubmit
  VALUE_NOT_NUMERIC:
    type: finding
    severity: high
    principles: [7]
    quotable: false
    meaning: A fact with a unit holds no number
    remedy: Correct the filing and resubmit
