import { remembered } from '../../base/collections.js';
import type { Run } from '../../evidence/lineage/runs.js';
import { pipelineJob } from '../../evidence/lineage/scope.js';
import type { Dependencies, PipelineJob, TraceCommon, TraceReference } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { conform } from '../../format/schemas.js';
import type { ColumnAnswer } from './column-answer.js';
import { PartStore } from './part-store.js';
import { numbered, PART_SIZE, type Payload } from './payload.js';

/** The traces of one pack and the runs that they name, each as JSON with references to parts. */
interface Pack {
  common: string;
  runs: string[];
  traces: string[];
}

const packMember = (position: number): string => numbered('data/traces/pack', position);

function* envelope(document: string, moreParts: string | null, parts: readonly string[] = []): Iterable<string> {
  yield `{"document":${document},\n"more_parts":${JSON.stringify(moreParts)},\n"shared_parts":{`;
  for (const [at, part] of parts.entries()) yield `${at > 0 ? ',' : ''}\n${part}`;
  yield '}}\n';
}

/**
 * Fills packs with traces. Every step, run, check and term is stored once: in the one pack that uses it, or else in
 * the graph. Which of the two is known only at the end, so the packs are written then.
 */
export class PackWriter {
  private readonly packs: Pack[] = [];
  private readonly store = new PartStore();
  private readonly jobs = new Map<Run, PipelineJob>();
  private readonly positions = new Map<Run, number>();
  private readonly common: TraceCommon;
  private sizeBeforePack = 0;

  constructor(common: TraceCommon) {
    this.common = common;
  }

  add(id: number, answer: ColumnAnswer): TraceReference {
    const pack = this.openPack();
    const fresh = answer.runs.filter((run) => !this.positions.has(run));
    const runs = fresh.map((run) => remembered(this.jobs, run, () => pipelineJob(run)));
    for (const run of fresh) this.positions.set(run, this.positions.size);
    const trace = { id, ...answer, runs: answer.runs.map((run) => this.positions.get(run)) };
    const member = packMember(this.store.member);
    for (const run of runs) pack.runs.push(this.store.encode(run));
    pack.traces.push(this.store.encode(trace));
    conform('trace-pack', { common: this.common, runs, traces: [this.store.newIn(trace)] }, member);
    return { member, id };
  }

  async write(payload: Payload): Promise<void> {
    const parts = this.store.entries();
    const graph = parts.has(null) ? MEMBERS.graph : null;
    for (const [position, { common, runs, traces }] of this.packs.entries()) {
      const document = `{"common":${common},"runs":[${runs.join()}],"traces":[${traces.join()}]}`;
      await payload.write(packMember(position), 'shared-parts', envelope(document, graph, parts.get(position)));
    }
    if (graph) await payload.write(graph, 'shared-parts', envelope('null', null, parts.get(null)));
  }

  private openPack(): Pack {
    const last = this.packs.at(-1);
    if (last && this.store.size - this.sizeBeforePack < PART_SIZE) return last;
    this.store.member = this.packs.length;
    this.sizeBeforePack = this.store.size;
    this.positions.clear();
    const pack = { common: this.store.encode(this.common), runs: [], traces: [] };
    this.packs.push(pack);
    return pack;
  }
}

/** Collects what each trace depends on. Traces with the same tables upstream share one list of them. */
export class DependencyWriter {
  private readonly store = new PartStore();
  private readonly traces: string[] = [];

  add(trace: Dependencies['traces'][number]): void {
    this.traces.push(this.store.encode(trace));
    conform('dependencies', { traces: [this.store.newIn(trace)] }, MEMBERS.dependencies);
  }

  write(payload: Payload): Promise<void> {
    const pieces = envelope(`{"traces":[${this.traces.join()}]}`, null, this.store.entries().get(0));
    return payload.write(MEMBERS.dependencies, 'shared-parts', pieces);
  }
}
