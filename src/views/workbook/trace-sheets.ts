import { words } from '../../base/wording.js';
import type { LineageInput, LineageStep, PipelineJob, StoredTrace, TracePack } from '../../format/generated/types.js';
import {
  basisText,
  codeVersionText,
  columnText,
  DECLARED_RUN,
  filtersOf,
  originText,
  usageText,
} from '../../format/lineage-wording.js';
import { ownersText, referencesText } from '../sections/definition.js';
import { NO_STEP } from '../sections/lineage.js';
import { CappedSheet, CELL, NARROW, TIME, WIDE, WRAPPED } from '../sheets.js';
import { lineageStatus } from '../statuses.js';

interface StepRow {
  martColumn: string;
  number?: number;
  step?: LineageStep;
  input?: LineageInput;
  origin?: string;
}

/** The sheets that follow a mart column: its steps, its definition and its runs. */
export class TraceSheets {
  readonly lineage = new CappedSheet<StepRow>('Lineage', {
    'Mart column': [({ martColumn }) => martColumn, WIDE],
    Step: [({ number }) => number, NARROW],
    Table: [({ step }) => step?.table ?? NO_STEP, WIDE],
    Column: [({ step }) => step && columnText(step.column), CELL],
    'Calculated as': [({ step }) => step?.transform, WIDE],
    'From table': [({ input }) => input?.table, WIDE],
    'From column': [({ input }) => input && columnText(input.column), CELL],
    'Role in this step': [({ input }) => input && usageText(input), CELL],
    Origin: ({ origin }) => origin,
    'Rows kept by': [({ step }) => step && filtersOf(step).join('; '), WIDE],
    Basis: [({ step }) => step && basisText(step.basis), CELL],
    Job: [({ step }) => step?.job, WIDE],
    'Run id': [({ step }) => step?.run_id, WIDE],
  });
  readonly columns = new CappedSheet<StoredTrace & { martColumn: string }>('Definitions', {
    'Mart column': [({ martColumn }) => martColumn, WIDE],
    Lineage: ({ lineage_status }) => lineageStatus(lineage_status).text,
    Glossary: ({ business_definition: term }) => term && words(term.lookup),
    Term: [({ business_definition: term }) => term?.term, WIDE],
    Definition: [({ business_definition: term }) => term?.text, WRAPPED],
    Law: [({ business_definition: term }) => term && referencesText(term), CELL],
    Owner: [({ business_definition: term }) => term && ownersText(term.owners), CELL],
    Checks: [({ quality_evidence }) => quality_evidence.statement, WRAPPED],
  });
  readonly runs = new CappedSheet<PipelineJob>('Runs', {
    Job: [({ job_name }) => job_name, WIDE],
    'Run id': [({ run_id }) => run_id, WIDE],
    State: ({ state, declared }) => (declared ? DECLARED_RUN : state),
    Started: [({ started_at }) => started_at, TIME],
    Ended: [({ ended_at }) => ended_at, TIME],
    System: ({ engine }) => engine,
    Code: [({ code_location }) => code_location, CELL],
    'Code version': codeVersionText,
    SQL: [({ sql }) => sql?.trim(), { width: 80 }],
  });
  private readonly runIds = new Set<string>();

  addRuns({ runs }: TracePack): void {
    for (const run of runs) {
      if (!this.runIds.has(run.run_id)) this.runs.add(run);
      this.runIds.add(run.run_id);
    }
  }

  add(martColumn: string, trace: StoredTrace): void {
    this.columns.add({ martColumn, ...trace });
    if (trace.lineage_chain.length === 0) this.lineage.add({ martColumn });
    const origins = new Map(trace.sources.map((end) => [`${end.namespace}\0${end.table}`, originText(end.origin)]));
    for (const [at, step] of trace.lineage_chain.entries()) {
      const row = { martColumn, number: at + 1, step };
      if (step.inputs.length === 0) this.lineage.add(row);
      for (const input of step.inputs)
        this.lineage.add({ input, origin: origins.get(`${input.namespace}\0${input.table}`), ...row });
    }
  }
}
