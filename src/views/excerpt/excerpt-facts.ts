import { readFile } from 'node:fs/promises';
import { remembered } from '../../base/collections.js';
import type { StoredFact } from '../../format/answer-reader.js';
import type { FactPartRange, Notice, StoredKind } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import type { StoredAnswers } from '../../format/stored-answers.js';
import { findingsOn } from '../grid/grid-view.js';
import { tableOf } from '../grid/tables.js';
import { MOST_SHEET_ROWS } from '../sheets.js';
import { FactSheets } from '../workbook/fact-sheets.js';
import { TemplateSheets } from '../workbook/template-sheets.js';
import type { Built } from './built.js';
import type { EmbeddedMembers } from './embedded-members.js';
import { FactSelection } from './fact-selection.js';
import { countIn, filedTables } from './filed-tables.js';

/** So many facts of the cells that the mapping names one by one are in the page itself, for want of scripts. */
const MOST_NAMED = 2000;

/** One pass over the facts, which fills the workbook's sheets and the report, and reads no part that neither needs. */
export class ExcerptFacts {
  readonly sheets = new FactSheets();
  readonly templateSheets = new TemplateSheets();
  readonly tables: ReturnType<typeof filedTables>;
  readonly selection: FactSelection;
  readonly findings: Notice[] = [];
  readonly named: StoredFact[] = [];
  namedCount = 0;
  /** The fact of each mart column that feeds no other, for the first traces. */
  readonly soleFacts = new Map<number, StoredFact>();
  readonly factsOfTrace = new Map<number, number>();
  private readonly built: Built;
  private readonly namedAddresses: Set<string>;

  constructor(built: Built) {
    const { cells } = built.directory;
    this.built = built;
    this.tables = filedTables(built.kinds, cells);
    this.selection = new FactSelection(cells);
    this.namedAddresses = new Set(built.named);
    for (const { trace, facts } of cells) this.factsOfTrace.set(trace, (this.factsOfTrace.get(trace) ?? 0) + facts);
  }

  /** `soleOf` are the traces whose only fact is wanted. */
  async read(answers: StoredAnswers, embedded: EmbeddedMembers, soleOf: ReadonlySet<number>): Promise<void> {
    const held: FactPartRange[] = [];
    for (const part of (await answers.document(MEMBERS.index, 'fact-index')).parts) {
      const { member } = part;
      const isNeeded = !this.sheets.cells.cut || this.built.partsWithFindings.has(member) || this.selection.wants(part);
      if (!isNeeded) continue;
      const facts = await answers.factsOfPart(member);
      const kept = this.selection.take(facts);
      const content =
        kept.length === facts.length
          ? await readFile(this.built.payload.pathOf(member))
          : await thinnedPart(answers, member, facts, kept);
      if (kept.length > 0) held.push(part);
      // The part is packed on another thread meanwhile.
      const packing = kept.length > 0 && embedded.add(member, content);
      for (const fact of facts) this.sheets.add(fact);
      this.note(kept, soleOf);
      await packing;
    }
    await embedded.add(MEMBERS.index, JSON.stringify({ parts: held }));
  }

  private note(facts: readonly StoredFact[], soleOf: ReadonlySet<number>): void {
    const tableNames = new Map<StoredKind, string>();
    for (const fact of facts) {
      const { kind } = fact;
      const name = remembered(tableNames, kind, () => tableOf(kind));
      const table = this.tables.get(name);
      if (table) countIn(table, fact);
      this.templateSheets.add(name, fact);
      if (this.findings.length < MOST_SHEET_ROWS) this.findings.push(...findingsOn(fact));
      if (this.namedAddresses.has(kind.address) && this.namedCount++ < MOST_NAMED) this.named.push(fact);
      if (soleOf.has(kind.trace.id) && this.factsOfTrace.get(kind.trace.id) === 1)
        this.soleFacts.set(kind.trace.id, fact);
    }
  }
}

async function thinnedPart(
  answers: StoredAnswers,
  member: string,
  facts: readonly StoredFact[],
  kept: readonly StoredFact[],
): Promise<string> {
  const part = await answers.document(member, 'fact-part');
  const isKept = new Set<StoredFact | undefined>(kept);
  return JSON.stringify({ ...part, facts: part.facts.filter((_, at) => isKept.has(facts[at])) });
}
