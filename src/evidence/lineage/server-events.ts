import { remembered } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import { requireWithin } from '../../base/limits.js';
import { matchName } from '../../base/names.js';
import { shiftInstant } from '../../base/time.js';
import type { LineageServer, RunTimes, Span } from '../input-ports.js';
import { type DatasetName, datasetKey } from '../trace-path.js';
import { filingStem, isNamedLike } from './anchor.js';
import { namesOf } from './dataset-names.js';
import { normalRunId, type RunEvent, screenEvent } from './events.js';
import type { LineageNode } from './graph.js';
import type { LineageQuestion } from './question.js';
import { type Lineage, resolveLineage } from './resolve.js';
import { integrationOf } from './runs.js';
import { feedingRuns } from './scope.js';

const DAY_SECONDS = 24 * 3600;
const LOOK_BACK_SECONDS = 7 * DAY_SECONDS;
const EARLIER_WRITES = 10;
/** Up to this many events are cheaper to read than to avoid. */
const QUIET_EVENTS = 2000;
const MARGIN_SECONDS = 2;
const END_OF_TIME = '9999-01-01T00:00:00.000000Z';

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

/** Fetches the events that a filing's lineage rests on, learning from each resolution what is still missing. */
class EventSearch {
  private readonly events = new Map<string, RunEvent>();
  private readonly asked = new Set<string>();
  private readonly writers = new Map<string, { runs: RunTimes[]; rest: AsyncIterator<RunTimes> | null }>();
  private fetched: Span[] = [];
  private quietSince: string | undefined;
  private readonly server: LineageServer;
  private readonly question: LineageQuestion;
  private readonly removed: Set<string>;

  constructor(server: LineageServer, question: LineageQuestion, removed: Set<string>) {
    this.server = server;
    this.question = question;
    this.removed = removed;
  }

  async run(): Promise<RunEvent[]> {
    const anchors = await this.anchorRuns();
    const start = anchors.map((run) => run.startedAt).sort()[0] ?? this.question.submittedAt;
    const recent = { after: shiftInstant(start, -LOOK_BACK_SECONDS), before: END_OF_TIME };
    if ((await this.server.countEvents(recent)) <= QUIET_EVENTS) this.quietSince = recent.after;
    await this.fetch([...anchors.map(spanOf), ...(this.quietSince ? [recent] : [])]);
    for (;;) {
      const missing = await this.missingRuns(resolveLineage(this.events.values(), this.question));
      if (!(await this.fetch(missing.map(spanOf)))) return [...this.events.values()];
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
    const runs = await this.runsOf([...unfinished, ...(this.quietSince ? [] : dbtRuns)]);
    for (const node of lineage.nodes.filter((one) => !this.isSettled(one)))
      for (const name of namesOf(node.dataset))
        for (const { at } of node.reads) runs.push(...(await this.writersAround(name, at)));
    for (const { dataset, write, materialization } of lineage.nodes)
      if (write && materialization === 'incremental')
        runs.push(...(await this.writersBefore(dataset, write.run.startedAt)));
    for (const [typed, { node }] of lineage.marts) {
      if (node || !this.firstTime('mart', typed)) continue;
      for (const name of matchName(typed, await this.server.datasetsLike(typed), ({ table }) => table))
        runs.push(...(await this.writersAround(name, lineage.anchor.time)));
    }
    return runs;
  }

  /** On a quiet server everything since the look-back has been read. */
  private isSettled({ write }: LineageNode): boolean {
    return this.quietSince !== undefined && write !== null && write.run.startedAt >= this.quietSince;
  }

  /** A dataset's writers, latest first, read from the server until there are enough. */
  private async writersUntil(dataset: DatasetName, enough: (runs: RunTimes[]) => boolean): Promise<RunTimes[]> {
    const known = remembered(this.writers, datasetKey(dataset), () => ({
      runs: [],
      rest: this.server.writers(dataset)[Symbol.asyncIterator](),
    }));
    while (known.rest && !enough(known.runs)) {
      const next = await known.rest.next();
      if (next.done) known.rest = null;
      else known.runs.push(next.value);
    }
    return known.runs;
  }

  /** The writes whose rows a run may have kept: the one before it, and the last few of the same day. */
  private async writersBefore(dataset: DatasetName, time: string): Promise<RunTimes[]> {
    if (!this.firstTime('earlier', datasetKey(dataset), time)) return [];
    const earlier = (runs: RunTimes[]) => runs.filter((run) => run.completed && run.startedAt < time);
    const runs = earlier(await this.writersUntil(dataset, (known) => earlier(known).length >= EARLIER_WRITES));
    const dayBefore = shiftInstant(time, -DAY_SECONDS);
    const ofTheDay = runs.slice(0, EARLIER_WRITES).filter((run) => run.startedAt >= dayBefore);
    return [...ofTheDay, ...(await this.writersAround(dataset, time))];
  }

  /** The write that was read at `time`, those that may have disturbed it, and the first that replaced it. */
  private async writersAround(dataset: DatasetName, time: string): Promise<RunTimes[]> {
    if (!this.firstTime('writers', datasetKey(dataset), time)) return [];
    const wasRead = (run: RunTimes): boolean => run.completed && run.endedAt !== null && run.endedAt <= time;
    // One more than the first, since the list is in order of start and a longer run may have ended later.
    const runs = await this.writersUntil(dataset, (known) => known.filter(wasRead).length >= 2);
    const read = runs.find(wasRead);
    const since = runs.filter((run) => (run.endedAt ?? run.startedAt) >= (read?.startedAt ?? ''));
    // Likewise two of the later ones, since the first may only have overlapped the read.
    const later = since.filter((run) => run.completed && run.startedAt > time).slice(-2);
    return since.filter((run) => run.startedAt <= (later[0]?.startedAt ?? END_OF_TIME));
  }
}

/** The screened events of the runs around a filing. It throws rather than return only a part of them. */
export function fetchEvents(
  server: LineageServer,
  question: LineageQuestion,
  removed: Set<string>,
): Promise<RunEvent[]> {
  return new EventSearch(server, question, removed).run();
}
