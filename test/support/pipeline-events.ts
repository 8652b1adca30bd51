export const WAREHOUSE = 'postgres://warehouse:5432';
const FACET = { _producer: 'https://example.org/pipeline', _schemaURL: 'https://example.org/facet.json' };

/** A time on the day of the test pipeline, in minutes from midnight. */
export const minute = (minutes: number) => new Date(Date.UTC(2026, 4, 11) + minutes * 60_000).toISOString();

/** A name that gives a UUID, as Marquez wants one. */
export function runId(name: string): string {
  const hex = Buffer.from(name.padEnd(16, '.').slice(-16)).toString('hex');
  return [hex.slice(0, 8), hex.slice(8, 12), hex.slice(12, 16), hex.slice(16, 20), hex.slice(20)].join('-');
}

/** `landing/x.csv` is an object, anything else a table. */
export const dataset = (name: string) => ({ namespace: name.includes('/') ? 's3://files' : WAREHOUSE, name });

const withEnvelopes = (facets = {}) =>
  Object.fromEntries(Object.entries(facets).map(([name, facet]) => [name, { ...FACET, ...(facet as object) }]));

export interface TestRun {
  name: string;
  /** Start and end in minutes. One number is a run of half a minute. */
  at: number | [number, number];
  reads?: (string | { name: string; facets: object })[];
  writes?: string | string[];
  sql?: string;
  /** For each output column its inputs, as `table column SUBTYPE`. IDENTITY is the default. */
  columns?: Record<string, string[]>;
  end?: 'COMPLETE' | 'FAIL' | 'ABORT' | null;
  parent?: string;
  outputFacets?: object;
  jobFacets?: object;
  runFacets?: object;
}

function inputField(text: string) {
  const [table, field, subtype = 'IDENTITY'] = text.split(' ');
  const type = ['IDENTITY', 'AGGREGATION'].includes(subtype) ? 'DIRECT' : 'INDIRECT';
  return { ...dataset(table), field, transformations: subtype === '?' ? [] : [{ type, subtype }] };
}

/** The OpenLineage events of one run. */
export function run(spec: TestRun) {
  const [start, end] = typeof spec.at === 'number' ? [spec.at, spec.at + 0.5] : spec.at;
  const fields = Object.entries(spec.columns ?? {}).map(([name, from]) => [
    name,
    { inputFields: from.map(inputField) },
  ]);
  const lineage = spec.columns && { columnLineage: { fields: Object.fromEntries(fields) } };
  // A job with nothing else to show it says that it replaces its table.
  const replaces = !spec.sql && !spec.jobFacets && { lifecycleStateChange: { lifecycleStateChange: 'OVERWRITE' } };
  const parent = spec.parent && {
    parent: { run: { runId: runId(spec.parent) }, job: { namespace: 'bank', name: spec.parent } },
  };
  const event = (eventType: string, minutes: number) => ({
    eventType,
    eventTime: minute(minutes),
    producer: FACET._producer,
    schemaURL: 'https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent',
    run: { runId: runId(spec.name), facets: withEnvelopes({ ...(parent || {}), ...spec.runFacets }) },
    job: {
      namespace: 'bank',
      name: spec.name,
      facets: withEnvelopes({ ...(spec.sql ? { sql: { query: spec.sql } } : {}), ...spec.jobFacets }),
    },
    inputs: (spec.reads ?? []).map((input) =>
      typeof input === 'string' ? dataset(input) : { ...dataset(input.name), facets: withEnvelopes(input.facets) },
    ),
    outputs: [spec.writes ?? []]
      .flat()
      .map((name) => ({ ...dataset(name), facets: withEnvelopes({ ...replaces, ...lineage, ...spec.outputFacets }) })),
  });
  return [event('START', start), ...(spec.end === null ? [] : [event(spec.end ?? 'COMPLETE', end)])];
}

export const INGEST: TestRun = {
  name: 'ingest',
  at: 10,
  reads: ['landing/loans.csv'],
  writes: 'db.raw.loans',
  columns: { amount: ['landing/loans.csv amount'], kind: ['landing/loans.csv kind'] },
};
export const STAGE: TestRun = {
  name: 'stage',
  at: 20,
  reads: ['db.raw.loans'],
  writes: 'db.stg.loans',
  columns: { amount: ['db.raw.loans amount'], kind: ['db.raw.loans kind'] },
};
export const MART: TestRun = {
  name: 'mart',
  at: 30,
  reads: ['db.stg.loans'],
  writes: 'db.mart.totals',
  columns: { total: ['db.stg.loans amount AGGREGATION', 'db.stg.loans kind FILTER'] },
};
export const FILE: TestRun = { name: 'file', at: 40, reads: ['db.mart.totals'], writes: 'out/filing.zip' };

/** File → raw → staging → mart → filing, with any of those runs replaced by name and any others added. */
export function pipeline(...runs: TestRun[]) {
  const kept = [INGEST, STAGE, MART, FILE].filter(({ name }) => !runs.some((other) => other.name === name));
  return [...kept, ...runs].flatMap(run);
}
