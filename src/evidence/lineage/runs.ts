import { distinct, groupsOf } from '../../base/collections.js';
import { asObject, asObjects, asText, compareText, type JsonObject } from '../../base/json.js';
import { shiftInstant } from '../../base/time.js';
import { MEMBERS } from '../../format/members.js';
import { type DatasetName, datasetKey } from '../trace-path.js';
import { normalRunId, type RunEvent } from './events.js';

export interface RunDataset extends DatasetName {
  /** Its dataset, input and output facets together. */
  facets: JsonObject;
  /** The names that other runs or the mapping give it. */
  otherNames?: DatasetName[];
  /** The mapping's `aliases` gave it one of those. */
  aliased?: boolean;
  /** Only the run's SQL names it as written, so the run may have written a namesake on another server. */
  unlisted?: boolean;
}

/** One attempt of a run, folded from its events. */
export interface Run {
  id: string;
  job: string;
  jobNamespace: string;
  state: 'COMPLETED' | 'FAILED' | 'ABORTED' | 'RUNNING';
  /** The time of its first event, which is its start only if `startRecorded`. */
  startedAt: string;
  startRecorded: boolean;
  endedAt: string | null;
  /** Its parent, then its root. */
  parents: string[];
  /** Its run and job facets together. */
  facets: JsonObject;
  inputs: RunDataset[];
  outputs: RunDataset[];
  events: RunEvent[];
  /** The member of the bundle that records it. */
  member: string;
}

const ENDINGS = new Map<string, Run['state']>([
  ['COMPLETE', 'COMPLETED'],
  ['ABORT', 'ABORTED'],
  ['FAIL', 'FAILED'],
]);
/** Spark ends one run twice, moments apart. An ending much later than the first is another use of the same id. */
const SAME_ENDING_SECONDS = 300;

const rank = (event: RunEvent): number => (event.type === 'START' ? 0 : [...ENDINGS.keys()].indexOf(event.type) + 2);

export function compareEvents(a: RunEvent, b: RunEvent): number {
  return compareText(a.time, b.time) || rank(a) - rank(b) || compareText(a.text, b.text);
}

function attemptsOf(events: RunEvent[]): RunEvent[][] {
  const attempts: RunEvent[][] = [];
  let ended: string | undefined;
  for (const event of events.sort(compareEvents)) {
    const previous = attempts.at(-1)?.at(-1);
    if (previous && compareEvents(previous, event) === 0) continue;
    const ends = ENDINGS.has(event.type);
    const again = ended && (event.type === 'START' || (ends && event.time > shiftInstant(ended, SAME_ENDING_SECONDS)));
    if (again) ended = undefined;
    if (again || attempts.length === 0) attempts.push([]);
    attempts.at(-1)?.push(event);
    if (ends) ended ??= event.time;
  }
  return attempts;
}

function datasetsOf(events: RunEvent[], side: 'inputs' | 'outputs'): RunDataset[] {
  const datasets = new Map<string, RunDataset>();
  for (const written of events.flatMap((event) => asObjects(event.body[side]))) {
    const namespace = asText(written.namespace) ?? '';
    const table = asText(written.name);
    if (!table) continue;
    const key = datasetKey({ namespace, table });
    const parts = [datasets.get(key)?.facets, written.facets, written.inputFacets, written.outputFacets];
    datasets.set(key, { namespace, table, facets: Object.assign({}, ...parts) });
  }
  return [...datasets].sort(([a], [b]) => compareText(a, b)).map(([, dataset]) => dataset);
}

export function scriptOf(queries: readonly string[]): string {
  return queries.map((query) => query.replace(/;\s*$/, '')).join('\n;\n');
}

function fold(id: string, events: RunEvent[]): Run {
  const job = asObject(events.at(-1)?.body.job);
  const facets: JsonObject = {};
  for (const { body } of events) Object.assign(facets, asObject(body.run).facets, asObject(body.job).facets);
  const queries = distinct(events.flatMap(({ body }) => facetText(asObject(body.job), 'facets', 'sql', 'query') ?? []));
  // A run may report each statement in an event of its own.
  if (queries.length > 1) facets.sql = { ...asObject(facets.sql), query: scriptOf(queries) };
  const endings = events.filter((event) => ENDINGS.has(event.type));
  // A run that reported a failure is not trusted because it also reported an end.
  const ending = endings.find((event) => event.type !== 'COMPLETE') ?? endings[0];
  const parent = asObject(facets.parent);
  return {
    id,
    job: asText(job.name) ?? '',
    jobNamespace: asText(job.namespace) ?? '',
    state: ENDINGS.get(ending?.type ?? '') ?? 'RUNNING',
    startedAt: events[0]?.time ?? '',
    startRecorded: events[0]?.type === 'START',
    endedAt: ending?.time ?? null,
    parents: [parent, asObject(parent.root)].flatMap((of) => asText(asObject(of.run).runId) ?? []).map(normalRunId),
    facets,
    inputs: datasetsOf(events, 'inputs'),
    outputs: datasetsOf(events, 'outputs'),
    events,
    member: events.find((event) => event.member)?.member ?? MEMBERS.events,
  };
}

/** The runs in order of their start. Neither the order of the events nor their repetition matters. */
export function foldRuns(events: Iterable<RunEvent>): Run[] {
  return [...groupsOf(events, ({ runId }) => runId)]
    .flatMap(([id, own]) => attemptsOf(own).map((attempt) => fold(id, attempt)))
    .sort((a, b) => compareText(a.startedAt, b.startedAt) || compareText(a.id, b.id));
}

export function facetText(facets: JsonObject, ...path: string[]): string | undefined {
  return asText(path.reduce<unknown>((value, key) => asObject(value)[key], facets));
}

/** The kind of tool that emitted a run, such as `DBT` or `SPARK`. */
export function integrationOf(run: Run): string | undefined {
  return facetText(run.facets, 'jobType', 'integration');
}

/** Older versions of dbt's emitter state no integration. */
export function isByDbt(run: Run): boolean {
  const isItsEvent = ({ body }: RunEvent): boolean => /\/integration\/dbt\b/.test(asText(body.producer) ?? '');
  return integrationOf(run) === 'DBT' || 'dbt_version' in run.facets || run.events.some(isItsEvent);
}

/** What a run says that it did to a table as a whole, such as `OVERWRITE`. */
export function lifecycleOf({ facets }: RunDataset): string | undefined {
  return facetText(facets, 'lifecycleStateChange', 'lifecycleStateChange');
}

export function runName(run: Run): string {
  return `${run.job} (run ${run.id})`;
}

export function queryOf(run: Run): string | undefined {
  return facetText(run.facets, 'sql', 'query');
}
