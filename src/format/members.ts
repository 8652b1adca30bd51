/** The members of a bundle's payload whose names are fixed. */
export const MEMBERS = {
  collection: 'data/sources/collection.json',
  request: 'data/sources/request.json',
  taxonomy: 'data/sources/taxonomy.json',
  events: 'data/sources/lineage-events.jsonl',
  snapshot: 'data/lineage-snapshot.json',
  responses: 'data/auditor-response.json',
  validation: 'data/validation-summary.json',
  glossary: 'data/glossary.json',
  principles: 'data/bcbs-239-index.json',
  recomputation: 'data/recomputation.json',
  summary: 'data/summary.json',
  readme: 'data/README.txt',
  workbook: 'data/workbook.xlsx',
  cells: 'data/facts/cells.json',
  dependencies: 'data/traces/dependencies.json',
  impact: 'data/impact-index.json',
  graph: 'data/traces/graph.json',
  index: 'data/facts/index.json',
} as const;

/** The same for an extract. */
export const EXTRACT_MEMBERS = {
  contents: 'data/extract.json',
  answers: 'data/answers.json',
  readme: 'data/README.txt',
} as const;
