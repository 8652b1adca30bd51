title: Impact and diff
note: See [questions.md](questions.md).
codes:
  NAME_NOT_ON_A_PATH:
    type: gap
    severity: medium
    meaning: No bundle searched has that table or column on a path
    remedy: Check the name against the candidates, or with `lineage`
  OTHER_NAMES_FIT:
    type: gap
    severity: medium
    meaning: The name also fits others less closely, which may be the same feed
    remedy: Ask for each
  LINEAGE_STARTS_LATER:
    type: gap
    severity: high
    meaning: Some bundles' lineage starts further down, at a table that this one feeds in others
    remedy: Ask for that table too
  COMPARED_WITHOUT_CELLS:
    type: gap
    severity: medium
    meaning: A bundle lacks the taxonomy to give every fact its cells
    remedy: Supplement it with its taxonomy
  COMPARED_BY_LINE:
    type: gap
    severity: medium
    meaning: The rows of an open table are told apart only by their line
    remedy: Supplement the bundle with its taxonomy
  LOGIC_NOT_COMPARED:
    type: gap
    severity: medium
    meaning: Some facts kept their value, and nothing shows whether their logic changed
    remedy: Trace such a cell in both bundles
  SERIES_DIFFER:
    type: gap
    severity: medium
    meaning: The two bundles are of different entities or modules
    remedy: Check that they are the ones meant
