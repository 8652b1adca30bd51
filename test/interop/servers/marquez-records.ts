import type { Dataset, PostedEvent } from './marquez-events.js';

const STATES: Record<string, string> = { COMPLETE: 'COMPLETED', FAIL: 'FAILED', ABORT: 'ABORTED' };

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

  add(event: PostedEvent): void {
    this.events.push(event);
    const run = this.updateRun(event);
    const addVersion = ({ namespace, name }: Dataset, createdByRun: Run | null) =>
      this.versions.push({ namespace, name, createdAt: event.eventTime, createdByRun });
    for (const input of event.inputs ?? []) {
      if (this.versionsOf(input).length === 0) addVersion(input, null);
    }
    for (const output of event.outputs ?? []) {
      if (!this.versionsOf(output).some((version) => version.createdByRun === run)) addVersion(output, run);
    }
  }

  versionsOf({ namespace, name }: Dataset): DatasetVersion[] {
    return this.versions.filter((version) => version.namespace === namespace && version.name === name);
  }

  // As in Marquez, the state follows the last event to arrive, whatever its time.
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
    if (eventType === 'START') run.startedAt = eventTime;
    if (ended) {
      run.endedAt = eventTime;
      run.jobVersion = { namespace: job.namespace, name: job.name };
    }
    return run;
  }
}
