import { groupsOf, remembered } from '../../base/collections.js';
import { canonicalJson } from '../../base/json.js';
import type { CellAnswer, DirectoryCell, TraceDependencies, XbrlFact } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { merged } from '../../format/merge-duplicates.js';
import { respond } from '../../format/respond.js';
import type { StoredAnswers, StoredFact } from '../../format/stored-answers.js';
import { Calculation, type Origin } from './calculation.js';

export interface FiledAmount {
  fact: XbrlFact;
  /** The fact part that holds it. */
  member: string;
}

/** How many of the mart's other columns are searched for an amount that was renamed on its way there. */
const MOST_RENAMED = 500;

/** Finds the filed cells that hold the amounts from which one figure is worked out. */
export class FiledAmounts {
  private readonly origins = new Map<number, Promise<Origin | null>>();
  private readonly answers: StoredAnswers;
  private readonly figure: CellAnswer;
  private readonly traces: readonly TraceDependencies[];
  private readonly cells: ReadonlyMap<number, DirectoryCell[]>;

  private constructor(answers: StoredAnswers, figure: CellAnswer, traces: TraceDependencies[], cells: DirectoryCell[]) {
    this.answers = answers;
    this.figure = figure;
    this.traces = traces;
    this.cells = groupsOf(cells, ({ trace }) => trace);
  }

  static async around(answers: StoredAnswers, figure: CellAnswer): Promise<FiledAmounts> {
    const { traces } = await answers.document(MEMBERS.dependencies, 'dependencies');
    const { cells } = await answers.document(MEMBERS.cells, 'cell-directory');
    return new FiledAmounts(answers, figure, traces, cells);
  }

  /** The cell whose own calculation leads to the same origin. Where several do, the name that the figure uses decides. */
  async holding(origin: Origin): Promise<FiledAmount | null> {
    const named = origin.names.map((name) => this.traces.filter(({ column }) => column?.toLowerCase() === name));
    const beside = this.traces.filter(({ table }) => table === this.figure.mart_source?.table).slice(0, MOST_RENAMED);
    for (const traces of [...named, beside]) {
      const found: FiledAmount[] = [];
      for (const trace of traces) if (await this.leadsTo(trace, origin)) found.push(...(await this.factsOf(trace)));
      if (new Set(found.map(({ fact }) => fact.value)).size > 1) return null;
      const chosen = found.find(({ fact }) => fact.template === this.figure.xbrl_fact.template) ?? found[0];
      if (chosen) return chosen;
    }
    return null;
  }

  private async leadsTo(trace: TraceDependencies, { key, filters }: Origin): Promise<boolean> {
    const own = await remembered(this.origins, trace.id, async () =>
      new Calculation((await this.answers.trace(trace)).lineage_chain).result(),
    );
    return own?.key === key && own.filters.every((filter) => filters.includes(filter));
  }

  /** In the figure's own mart, those of its row. In another, only those of a mart with one row. */
  private async factsOf(trace: TraceDependencies): Promise<FiledAmount[]> {
    const { mart_source: mart, xbrl_fact: own } = this.figure;
    const isBeside = trace.table === mart?.table;
    const keys = canonicalJson(isBeside ? own.keys : {});
    const row = canonicalJson((isBeside && mart?.where) || {});
    const amounts: FiledAmount[] = [];
    for (const { address } of this.cells.get(trace.id) ?? []) {
      const facts: StoredFact[] = [];
      for await (const fact of this.answers.factsAt(address, keys))
        if (fact.kind.trace.id === trace.id && canonicalJson(fact.keys) === keys) facts.push(fact);
      const found = facts.length > 0 && merged(facts);
      if (!found) continue;
      const { answer } = await respond(this.answers, found, { text: address, where: {} });
      if (canonicalJson(answer.mart_source?.where ?? {}) === row && answer.xbrl_fact.cell !== own.cell)
        amounts.push({ fact: answer.xbrl_fact, member: found.fact.member });
    }
    return amounts;
  }
}
