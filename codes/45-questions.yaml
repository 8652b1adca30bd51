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
  SQL_VALUES_NOT_COMPARED:
    type: gap
    severity: medium
    meaning: Constant values were removed from the stored SQL, so a change in them does not show
    remedy: Compare the two versions of the code itself
  SEEDS_NOT_COMPARED:
    type: gap
    severity: medium
    meaning: A bundle has no checksum of a dbt seed, so a change in it does not show
    remedy: Supplement it with the dbt folder of the run that loaded the seed
  LOGIC_NOT_COMPARED:
    type: gap
    severity: medium
    meaning: Some facts kept their value, and nothing shows whether their logic changed
    remedy: Trace such a cell in both bundles
  AGAINST_NOT_CURRENT:
    type: gap
    severity: medium
    meaning: The bundle that `check` compares with is not the current version of its series
    remedy: Check that it is the one meant
  AGAINST_LATER_DATE:
    type: gap
    severity: medium
    meaning: The bundle that `check` compares with is for a later date
    remedy: Check that it is the one meant
  SERIES_DIFFER:
    type: gap
    severity: medium
    meaning: The two bundles are of different entities or modules
    remedy: Check that they are the ones meant
