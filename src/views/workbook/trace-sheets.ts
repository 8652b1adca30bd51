import { words } from '../../base/wording.js';
import type { StoredTrace, TracePack } from '../../format/generated/types.js';
import { filtersOf, ORIGINS } from '../../format/lineage-wording.js';
import { ownersText, referencesText } from '../evidence-wording.js';
import { columnText } from '../report/lineage-graph.js';
import { LINEAGE } from '../statuses.js';
import { SheetRows } from './sheet-rows.js';

/** The sheets that follow a mart column: its steps, its definition and its runs. */
export class TraceSheets {
  readonly lineage = new SheetRows('Lineage', {
    'Mart column': 44,
    Step: 7,
    Table: 40,
    Column: 24,
    'Calculated as': 50,
    'From table': 40,
    'From column': 24,
    'Role in this step': 19,
    Origin: 15,
    'Rows kept by': 36,
    Basis: 12,
    Job: 44,
    'Run id': 38,
  });
  readonly columns = new SheetRows('Definitions', {
    'Mart column': 44,
    Lineage: 14,
    Glossary: 14,
    Term: 34,
    Definition: [60, 'wrapped'],
    Law: 28,
    Owner: 24,
    Checks: [50, 'wrapped'],
  });
  readonly runs = new SheetRows('Runs', {
    Job: 54,
    'Run id': 38,
    State: 13,
    Started: 28,
    Ended: 28,
    System: 16,
    Code: 24,
    'Code version': 16,
    SQL: 80,
  });
  private readonly runIds = new Set<string>();

  addRuns({ runs }: TracePack): void {
    for (const { job_name, run_id, state, started_at, ended_at, engine, code_location, code_version, sql } of runs) {
      if (this.runIds.has(run_id)) continue;
      this.runIds.add(run_id);
      const lines = sql?.trim() ?? null;
      this.runs.add([job_name, run_id, state, started_at, ended_at, engine, code_location, code_version, lines]);
    }
  }

  add(martColumn: string, trace: StoredTrace): void {
    const { business_definition: term, lineage_chain: chain } = trace;
    const defined = term
      ? [words(term.lookup), term.term, term.text, referencesText(term), ownersText(term.owners)]
      : [null, null, null, null, null];
    this.columns.add([martColumn, LINEAGE[trace.lineage_status].text, ...defined, trace.quality_evidence.statement]);
    if (chain.length === 0) this.lineage.add([martColumn, null, 'No step is recorded.']);
    const origins = new Map(
      trace.sources.map((end) => [`${end.namespace}\0${end.table}`, ORIGINS[end.origin ?? 'none']]),
    );
    for (const [at, step] of chain.entries()) {
      const filters = filtersOf(step).join('; ');
      const inputs = step.inputs.map(({ namespace, table, column, role }) => {
        return [table, columnText(column), role, origins.get(`${namespace}\0${table}`) ?? null];
      });
      for (const input of inputs.length > 0 ? inputs : [[null, null, null, null]]) {
        const output = [at + 1, step.table, columnText(step.column), step.transform];
        this.lineage.add([martColumn, ...output, ...input, filters, words(step.basis), step.job, step.run_id]);
      }
    }
  }
}
