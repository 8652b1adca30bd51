import type { Dataset, PostedEvent } from './marquez-events.js';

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
  readonly events: PostedEvent[] = [];
  readonly runs = new Map<string, Run>();
  readonly versions: DatasetVersion[] = [];
  /** The datasets that have been read, or written by a completed run. */
  private readonly current = new Set<string>();

  add(event: PostedEvent): void {
    this.events.push(event);
    const run = this.updateRun(event);
    const addVersion = ({ namespace, name }: Dataset, createdByRun: Run | null) =>
      this.versions.push({ namespace, name, createdAt: event.eventTime, createdByRun });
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

  versionsOf({ namespace, name }: Dataset): DatasetVersion[] {
    return this.versions.filter((version) => version.namespace === namespace && version.name === name);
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
