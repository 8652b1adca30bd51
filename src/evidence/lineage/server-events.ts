import { compareText } from '../../base/json.js';
import { requireWithin } from '../../base/limits.js';
import { matchName } from '../../base/names.js';
import { shiftInstant } from '../../base/time.js';
import type { Gap } from '../../format/notices.js';
import type { LineageServer, RunTimes, Span } from '../input-ports.js';
import { datasetKey } from '../trace-path.js';
import { filingStem, isNamedLike } from './anchor.js';
import { normalRunId, type RunEvent, screenEvent } from './events.js';
import type { LineageNode } from './graph.js';
import type { LineageQuestion } from './question.js';
import { type Lineage, resolveLineage } from './resolve.js';
import { integrationOf } from './runs.js';
import { feedingRuns } from './scope.js';
import { unreadEventGaps } from './server-gaps.js';
import { ServerWriters } from './server-writers.js';

const DAY_SECONDS = 24 * 3600;
/** Up to this many events are read in one go. */
const MOST_READ_WHOLE = 50_000;
/** Each earlier write costs a call, so the tables that keep rows share this many between them. */
const EARLIER_WRITES = 4000;
const LEAST_EARLIER_WRITES = 10;
const MARGIN_SECONDS = 2;
const END_OF_TIME = '9999-01-01T00:00:00.000000Z';
const ALL_TIME: Span = { after: '1970-01-01T00:00:00.000000Z', before: END_OF_TIME };

export interface ServerEvents {
  events: RunEvent[];
  gaps: Gap[];
}

function spanOf({ startedAt, endedAt }: RunTimes): Span {
  return {
    after: shiftInstant(startedAt, -MARGIN_SECONDS),
    before: shiftInstant(endedAt ?? startedAt, MARGIN_SECONDS),
  };
}

function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.toSorted((a, b) => compareText(a.after, b.after))) {
    const last = result.at(-1);
    if (!last || span.after > last.before) result.push({ ...span });
    else if (span.before > last.before) last.before = span.before;
  }
  return result;
}

/** The spans worth reading whole, longest first: since the first run that fed the filing, its week, and its day. */
function spansAround(lineage: Lineage): Span[] {
  const { run, time } = lineage.anchor;
  const around = (seconds: number): Span => ({
    after: shiftInstant(time, -seconds),
    before: shiftInstant(run?.endedAt ?? time, seconds),
  });
  const [week, day] = [around(7 * DAY_SECONDS), around(DAY_SECONDS)];
  const first = feedingRuns(lineage)[0]?.startedAt;
  return first && first < week.after ? [{ ...week, after: first }, week, day] : [week, day];
}

/** Fetches the events that a filing's lineage rests on, learning from each resolution what is still missing. */
class EventSearch {
  readonly events = new Map<string, RunEvent>();
  private readonly asked = new Set<string>();
  private readonly writers: ServerWriters;
  private fetched: Span[] = [];
  private readonly server: LineageServer;
  private readonly question: LineageQuestion;
  private readonly removed: Set<string>;

  constructor(server: LineageServer, question: LineageQuestion, removed: Set<string>) {
    this.server = server;
    this.question = question;
    this.removed = removed;
    this.writers = new ServerWriters(server, question.aliases ?? []);
  }

  /** Reads every event of a span, unless there are too many. Whether it did. */
  async readWhole(span: Span): Promise<boolean> {
    if ((await this.server.countEvents(span)) > MOST_READ_WHOLE) return false;
    await this.fetch([span]);
    return true;
  }

  /** The index of datasets leads to most writers. Only a span that is read whole shows that there are no others. */
  async readAroundFiling(): Promise<Gap[]> {
    this.removed.add("the events of earlier runs that Marquez's index does not tie to these tables");
    await this.fetch((await this.anchorRuns()).map(spanOf));
    const indexed = await this.followIndex();
    for (const span of spansAround(indexed))
      if (await this.readWhole(span)) return unreadEventGaps((await this.followIndex()).nodes, span.after);
    return unreadEventGaps(indexed.nodes, undefined);
  }

  private async followIndex(): Promise<Lineage> {
    for (;;) {
      const lineage = resolveLineage(this.events.values(), this.question);
      if (await this.fetch((await this.missingRuns(lineage)).map(spanOf))) continue;
      // Until each table's last write is in hand, nothing shows whether its earlier ones matter.
      if (!(await this.fetch((await this.earlierRuns(lineage)).map(spanOf)))) return lineage;
    }
  }

  private firstTime(...key: string[]): boolean {
    const question = key.join('\0');
    if (this.asked.has(question)) return false;
    this.asked.add(question);
    return true;
  }

  /** Whether any span was new. */
  private async fetch(spans: Span[]): Promise<boolean> {
    const fresh = spans.filter(
      (span) => !this.fetched.some((had) => had.after <= span.after && span.before <= had.before),
    );
    for (const span of merged(fresh)) {
      for await (const value of this.server.events(span)) {
        const event = screenEvent(value, this.removed);
        if (event) this.events.set(event.text, event);
        requireWithin('events', this.events.size, `Marquez at ${this.server.address}`);
      }
    }
    this.fetched = merged([...this.fetched, ...fresh]);
    return fresh.length > 0;
  }

  private async anchorRuns(): Promise<RunTimes[]> {
    const { runId, filingName } = this.question;
    if (runId) return this.runsOf([normalRunId(runId)]);
    const runs: RunTimes[] = [];
    for (const dataset of await this.server.datasetsLike(filingStem(filingName))) {
      if (!isNamedLike(dataset, filingName)) continue;
      for await (const run of this.server.writers(dataset)) {
        if (run.completed) runs.push(run);
        // Two completed runs already show that the name does not settle it.
        if (runs.length > 1) return runs;
      }
    }
    return runs;
  }

  private async runsOf(ids: string[]): Promise<RunTimes[]> {
    const runs: RunTimes[] = [];
    for (const id of ids) {
      const run = this.firstTime('run', id) ? await this.server.run(id) : undefined;
      if (run) runs.push(run);
    }
    return runs;
  }

  private async missingRuns(lineage: Lineage): Promise<RunTimes[]> {
    const feeding = feedingRuns(lineage);
    // dbt's own run spans all its models and tests, so one fetch serves for them all.
    const dbtRuns = feeding.flatMap((run) => (integrationOf(run) === 'DBT' ? run.parents.slice(0, 1) : []));
    const unfinished = feeding.filter((run) => !run.startRecorded || run.endedAt === null).map((run) => run.id);
    const runs = await this.runsOf([...unfinished, ...dbtRuns]);
    // Of any other parent, the first and last events are enough to give its period and its own parent.
    for (const parent of await this.runsOf(feeding.flatMap((run) => run.parents)))
      runs.push({ ...parent, endedAt: null }, { ...parent, startedAt: parent.endedAt ?? parent.startedAt });
    for (const { dataset, reads } of lineage.nodes)
      for (const name of await this.writers.namesLike(dataset))
        for (const { at } of reads)
          if (this.firstTime('around', datasetKey(name), at)) runs.push(...(await this.writers.around(name, at)));
    for (const [typed, { node }] of lineage.marts) {
      if (node || !this.firstTime('mart', typed)) continue;
      for (const name of matchName(typed, await this.server.datasetsLike(typed), ({ table }) => table))
        runs.push(...(await this.writers.around(name, lineage.anchor.time)));
    }
    return runs;
  }

  /** Each table's writers since the one that replaced it, or its latest earlier ones where none is known to have. */
  private async earlierRuns({ nodes }: Lineage): Promise<RunTimes[]> {
    const keepsRows = ({ write, keeping }: LineageNode): boolean => write !== null && keeping !== 'replaces';
    const sharers = new Set(nodes.filter(keepsRows).map(datasetKey)).size;
    const most = Math.max(LEAST_EARLIER_WRITES, Math.floor(EARLIER_WRITES / Math.max(1, sharers)));
    const runs: RunTimes[] = [];
    for (const node of nodes) {
      const from = node.write && !keepsRows(node) ? node.write.run.startedAt : ALL_TIME.after;
      for (const name of await this.writers.namesLike(node.dataset))
        for (const { at } of node.reads)
          if (this.firstTime('earlier', datasetKey(name), from, at))
            runs.push(...(await this.writers.between(name, from, at, most)));
    }
    return runs;
  }
}

/**
 * The screened events that a server holds. Where it holds too many, those around the filing, with a gap for each table
 * that the unread ones may concern. If a call fails, it throws rather than return what it has.
 */
export async function fetchEvents(
  server: LineageServer,
  question: LineageQuestion,
  removed: Set<string>,
): Promise<ServerEvents> {
  const search = new EventSearch(server, question, removed);
  const gaps = (await search.readWhole(ALL_TIME)) ? [] : await search.readAroundFiling();
  return { events: [...search.events.values()], gaps };
}
