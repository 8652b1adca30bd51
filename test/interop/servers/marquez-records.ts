import { type Dataset, microseconds, type PostedEvent } from './marquez-events.js';

const STATES: Record<string, string> = { COMPLETE: 'COMPLETED', FAIL: 'FAILED', ABORT: 'ABORTED' };

const keyOf = ({ namespace, name }: Dataset) => JSON.stringify([namespace, name]);

export interface Run {
  id: string;
  createdAt: string;
  updatedAt: string;
  state: string;
  startedAt: string | null;
  endedAt: string | null;
  jobVersion: { namespace: string; name: string } | null;
}

export interface DatasetVersion {
  namespace: string;
  name: string;
  createdAt: string;
  createdByRun: Run | null;
}

/** What the stand-in derives from events: the part of Marquez's model that says which run wrote what, and when. */
export class MarquezRecords {
  readonly events: { event: PostedEvent; time: bigint }[] = [];
  readonly runs = new Map<string, Run>();
  /** By dataset. */
  readonly versions = new Map<string, DatasetVersion[]>();
  /** The datasets that have been read, or written by a completed run. */
  private readonly current = new Set<string>();

  add(event: PostedEvent): void {
    this.events.push({ event, time: microseconds(event.eventTime) });
    const run = this.updateRun(event);
    const addVersion = ({ namespace, name }: Dataset, createdByRun: Run | null) => {
      const version = { namespace, name, createdAt: event.eventTime, createdByRun };
      this.versions.set(keyOf(version), [...this.versionsOf(version), version]);
    };
    for (const input of event.inputs ?? []) {
      // dbt-ol sends every START first, so a model's first write is followed by a version that nobody wrote.
      if (!this.current.has(keyOf(input))) addVersion(input, null);
      this.current.add(keyOf(input));
    }
    for (const output of event.outputs ?? []) {
      if (!this.versionsOf(output).some((version) => version.createdByRun === run)) addVersion(output, run);
      if (event.eventType === 'COMPLETE') this.current.add(keyOf(output));
    }
  }

  versionsOf(dataset: Dataset): readonly DatasetVersion[] {
    return this.versions.get(keyOf(dataset)) ?? [];
  }

  // As in Marquez, the state and the start follow the last event to arrive, whatever its time.
  private updateRun({ run: sent, job, eventTime, eventType }: PostedEvent): Run | null {
    if (!sent || !job) return null;
    const run = this.runs.get(sent.runId) ?? {
      id: sent.runId,
      createdAt: eventTime,
      updatedAt: eventTime,
      state: 'NEW',
      startedAt: null,
      endedAt: null,
      jobVersion: null,
    };
    this.runs.set(run.id, run);
    const ended = STATES[eventType ?? ''];
    run.updatedAt = eventTime;
    if (eventType) run.state = ended ?? 'RUNNING';
    if (eventType && !ended) run.startedAt = eventTime;
    if (ended) {
      run.endedAt = eventTime;
      run.jobVersion = { namespace: job.namespace, name: job.name };
    }
    return run;
  }
}
