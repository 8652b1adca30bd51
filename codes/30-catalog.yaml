title: Glossary, catalog and policies
note: See [catalog.md](catalog.md).
codes:
  GLOSSARY_EMPTY:
    type: gap
    severity: low
    principles: [2]
    quotable: false
    meaning: The glossary evidence holds no terms
    remedy: Supply terms, or name them in the mapping
  GLOSSARY_INCOMPLETE:
    type: gap
    severity: low
    principles: [2]
    quotable: false
    meaning: A saved list has fewer entries than its total
    remedy: Save every page
  TERM_NOT_LINKED:
    type: gap
    severity: low
    principles: [2]
    quotable: true
    meaning: No term is named for one or more mart columns
    remedy: Tag the column, or name the term in dbt or in the mapping
  TERM_NOT_FOUND:
    type: gap
    severity: low
    principles: [2]
    quotable: true
    meaning: The named term is not in the glossary
    remedy: Correct the name, or add the term
  TERM_AMBIGUOUS:
    type: gap
    severity: low
    principles: [2]
    quotable: false
    meaning: Several terms or wordings fit
    remedy: Give the full name; supply each term once
  TERM_WITHOUT_TEXT:
    type: gap
    severity: low
    principles: [2]
    quotable: true
    meaning: The term has no description
    remedy: Write one
  CATALOG_SERVICE_UNMAPPED:
    type: gap
    severity: low
    principles: [1]
    quotable: false
    meaning: A namespace's tables could not be asked for
    remedy: Set `catalog.services`
  CATALOG_TABLE_NOT_FOUND:
    type: gap
    severity: low
    principles: [1]
    quotable: true
    meaning: A table on the path has no catalog entry
    remedy: Add it, or correct `catalog.services`
  CATALOG_TABLE_AMBIGUOUS:
    type: gap
    severity: low
    principles: [1]
    quotable: false
    meaning: Several entries fit a table
    remedy: Set `catalog.services`; supply each entry once
  POLICIES_INCOMPLETE:
    type: gap
    severity: medium
    principles: [11]
    quotable: false
    meaning: A policy list is short of its total, or is exactly Ranger's default page of 200
    remedy: Supply the export or the cache
  POLICIES_NOT_TRINO:
    type: gap
    severity: medium
    principles: [11]
    quotable: false
    meaning: The export is for another service
    remedy: Export the Trino service
  TRINO_CATALOG_UNMAPPED:
    type: gap
    severity: low
    principles: [11]
    quotable: false
    meaning: A namespace's Trino names are unknown
    remedy: Set `catalog.trino_catalogs`
  TERM_NOT_APPROVED:
    type: finding
    severity: low
    principles: [2]
    quotable: true
    meaning: The term is a draft, in review, rejected, deprecated or archived
    remedy: Approve or replace it
  TABLE_UNOWNED:
    type: finding
    severity: low
    principles: [1]
    quotable: true
    meaning: The server records no owner for a table on the path
    remedy: Assign one
  DERIVED_TABLE_WITHOUT_POLICY:
    type: finding
    severity: medium
    principles: [11]
    quotable: true
    meaning: A table with no policy, or only a catch-all, derives from one with a specific policy
    remedy: Define a policy for it
