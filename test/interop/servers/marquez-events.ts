export type Facets = Record<string, Record<string, unknown> | null>;

export interface Dataset {
  namespace: string;
  name: string;
  facets?: Facets;
}

export interface PostedEvent {
  eventType?: string;
  eventTime: string;
  producer?: string;
  run?: { runId: string; facets?: Facets };
  job?: { namespace: string; name: string; facets?: Facets };
  inputs?: Dataset[];
  outputs?: Dataset[];
}

// The facets that Marquez parses. It checks these, and returns null for each one that was absent.
const RUN_FACETS = ['nominalTime', 'parent'];
const JOB_FACETS = ['documentation', 'sourceCodeLocation', 'sql', 'jobType'];
const DATASET_FACETS = ['documentation', 'schema', 'dataSource', 'lifecycleStateChange', 'columnLineage', 'symlinks'];

const TIME = /^(\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d)?)(?:\.(\d{1,9}))?(Z|[+-]\d\d:\d\d)?$/;

function parseTime(time: string): { millis: number; fraction: string } {
  const [, seconds, fraction = '', zone = 'Z'] = TIME.exec(time) ?? [];
  return { millis: Date.parse(`${seconds}${zone}`), fraction };
}

export function isZonedTime(time: string): boolean {
  return TIME.exec(time)?.[3] !== undefined && !Number.isNaN(parseTime(time).millis);
}

/** PostgreSQL rounds times to microseconds, so Marquez filters and sorts by those. */
export function microseconds(time: string): bigint {
  const { millis, fraction } = parseTime(time);
  return BigInt(millis) * 1000n + (BigInt(fraction.padEnd(9, '0')) + 500n) / 1000n;
}

function inUtc(time: string): string {
  const { millis, fraction } = parseTime(time);
  return `${new Date(millis).toISOString().slice(0, 19)}${`.${fraction}`.replace(/\.?0*$/, '')}Z`;
}

function unsigned(path: string, facets: Facets | undefined, names: string[]): string[] {
  return names.flatMap((name) =>
    ['_producer', '_schemaURL']
      .filter((key) => facets?.[name] && !facets[name][key])
      .map((key) => `${path}.facets.${name}.${key}`),
  );
}

/** The reasons for which Marquez answers 422. */
export function refusalsOf(event: PostedEvent): string[] {
  const ofDatasets = (side: 'inputs' | 'outputs') =>
    (event[side] ?? []).flatMap((dataset, i) => unsigned(`${side}[${i}]`, dataset.facets, DATASET_FACETS));
  return [
    ...(['eventTime', 'producer'] as const).filter((key) => !event[key]),
    ...unsigned('run', event.run?.facets, RUN_FACETS),
    ...unsigned('job', event.job?.facets, JOB_FACETS),
    ...ofDatasets('inputs'),
    ...ofDatasets('outputs'),
  ].map((path) => `${path} must not be null`);
}

function withNulls<T extends object>(value: T, keys: string[]): T {
  return { ...Object.fromEntries(keys.map((key) => [key, null])), ...value };
}

function storedDataset(dataset: Dataset): Dataset {
  const { schema, columnLineage } = dataset.facets ?? {};
  if (Array.isArray(schema?.fields)) {
    schema.fields = schema.fields.map((field) => withNulls(field, ['type', 'description']));
  }
  if (columnLineage?.fields) {
    const deprecated = ['transformationDescription', 'transformationType'];
    const fields = Object.entries(columnLineage.fields).map(([name, field]) => [name, withNulls(field, deprecated)]);
    columnLineage.fields = Object.fromEntries(fields);
  }
  if (dataset.facets) dataset.facets = withNulls(dataset.facets, [...DATASET_FACETS, 'description']);
  return withNulls(dataset, ['facets', 'inputFacets', 'outputFacets']);
}

/** The event as Marquez gives it back: times respelled, the sender's nulls dropped and its own added. */
export function asStored(posted: PostedEvent): PostedEvent {
  const event: PostedEvent = JSON.parse(JSON.stringify(posted), function (this: unknown, key, value) {
    if (typeof value === 'string' && /^(eventTime|nominal(Start|End)Time)$/.test(key)) return inUtc(value);
    return value === null && !Array.isArray(this) ? undefined : value;
  });
  if (event.run?.facets) event.run.facets = withNulls(event.run.facets, RUN_FACETS);
  if (event.job?.facets) event.job.facets = withNulls(event.job.facets, JOB_FACETS);
  event.run &&= withNulls(event.run, ['facets']);
  event.job &&= withNulls(event.job, ['facets']);
  event.inputs &&= event.inputs.map(storedDataset);
  event.outputs &&= event.outputs.map(storedDataset);
  return withNulls(event, ['eventType', 'inputs', 'outputs']);
}
