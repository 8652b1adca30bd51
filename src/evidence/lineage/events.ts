import { asObject, asText, canonicalJson, isObject, type JsonObject } from '../../base/json.js';
import { toInstant } from '../../base/time.js';
import { address, fields, keyed, list, nameOrAddress, nothing, numeric, type Rule, text } from '../allow-list.js';
import { ASSERTIONS_FACET } from '../assertion-event.js';
import { noteConstantRows } from './constant-rows.js';
import { screenSql } from './screen-sql.js';

/** An OpenLineage run event, less everything that the allow-list below does not name. */
export interface RunEvent {
  runId: string;
  type: string;
  /** As `toInstant` gives it. */
  time: string;
  body: JsonObject;
  /** The body as it is stored. Equal events have equal text. */
  readonly text: string;
  /** Set on an event that was made in memory from another member of the bundle. It is cited there, and never stored. */
  member?: string;
}

const texts = (...names: string[]): Record<string, Rule> => Object.fromEntries(names.map((name) => [name, text]));
const facet = (rules: Record<string, Rule>): Rule => fields({ ...texts('_producer', '_schemaURL'), ...rules });

export const SQL: Rule = (value, place, removed) => {
  if (typeof value !== 'string') return nothing(value, place, removed);
  const screened = screenSql(value);
  for (const kind of screened.removed) removed.add(`${place} (${kind})`);
  noteConstantRows(value, screened.sql);
  return screened.sql;
};

const NAMED = { namespace: address, name: nameOrAddress };
const RUN_REFERENCE = { run: fields(texts('runId')), job: fields(NAMED) };
const DBT_MODEL = facet({ config: fields(texts('materialized')) });
const INPUT_FIELD = fields({
  ...NAMED,
  dataset: nameOrAddress,
  ...texts('field', 'transformationType', 'transformationDescription'),
  transformations: list(fields(texts('type', 'subtype', 'description'))),
});

const DATASET_FACETS = fields({
  schema: facet({ fields: list(fields(texts('name', 'type'))) }),
  columnLineage: facet({
    fields: keyed(
      fields({ inputFields: list(INPUT_FIELD), ...texts('transformationType', 'transformationDescription') }),
    ),
    dataset: list(INPUT_FIELD),
  }),
  symlinks: facet({ identifiers: list(fields({ ...NAMED, type: text })) }),
  version: facet(texts('datasetVersion')),
  lifecycleStateChange: facet(texts('lifecycleStateChange')),
  datasetType: facet(texts('datasetType')),
  dbt_model: DBT_MODEL,
  dataQualityAssertions: ASSERTIONS_FACET,
  outputStatistics: facet({ rowCount: numeric }),
  inputStatistics: facet({ rowCount: numeric }),
});

const DATASETS = list(
  fields({
    ...NAMED,
    facets: DATASET_FACETS,
    inputFacets: DATASET_FACETS,
    outputFacets: DATASET_FACETS,
  }),
);

const EVENT = fields({
  ...texts('eventType', 'eventTime', 'producer', 'schemaURL'),
  run: fields({
    runId: text,
    facets: fields({
      parent: facet({ ...RUN_REFERENCE, root: fields(RUN_REFERENCE) }),
      nominalTime: facet(texts('nominalStartTime', 'nominalEndTime')),
      processing_engine: facet(texts('name', 'version')),
      dbt_version: facet(texts('version')),
      dbt_run: facet(texts('invocation_id', 'project_name', 'project_version')),
    }),
  }),
  job: fields({
    ...NAMED,
    facets: fields({
      sql: facet({ query: SQL, dialect: text }),
      jobType: facet(texts('processingType', 'integration', 'jobType')),
      sourceCodeLocation: facet({
        ...texts('type', 'path', 'version', 'tag', 'branch'),
        url: address,
        repoUrl: address,
      }),
      dbt_model: DBT_MODEL,
    }),
  }),
  inputs: DATASETS,
  outputs: DATASETS,
});

/** Whether a value is one of OpenLineage's job or dataset events, which record no run. */
export function isStaticEvent(value: unknown): boolean {
  return isObject(value) && 'eventTime' in value && !value.run && Boolean(value.job || value.dataset);
}

/** Undefined for anything but a run event with a time. The places of what is dropped are added to `removed`. */
export function screenEvent(value: unknown, removed: Set<string>): RunEvent | undefined {
  const event = asObject(value);
  const runId = asText(asObject(event.run).runId);
  const time = toInstant(asText(event.eventTime) ?? '');
  if (!runId || !time) return undefined;
  const body = asObject(EVENT(event, '', removed));
  const type = asText(event.eventType)?.toUpperCase() ?? 'OTHER';
  let stored: string | undefined;
  return {
    runId: normalRunId(runId),
    type,
    time,
    body,
    // Most events belong to other pipelines, and their text is never asked for.
    get text() {
      stored ??= canonicalJson(body);
      return stored;
    },
  };
}

/** An event that no emitter sent, made from what `member` of the bundle says. */
export function derivedEvent(value: unknown, member: string): RunEvent | undefined {
  const event = screenEvent(value, new Set());
  return event && Object.assign(event, { member });
}

/** A UUID is the same in any case. */
export function normalRunId(id: string): string {
  return /^[0-9a-f-]{36}$/i.test(id) ? id.toLowerCase() : id;
}

export function hasSql({ body }: RunEvent): boolean {
  return 'sql' in asObject(asObject(body.job).facets);
}
