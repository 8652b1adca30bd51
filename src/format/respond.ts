import type { AnswerReader, StoredFact } from './answer-reader.js';
import { detailOf } from './answer-reader.js';
import { parseCell, templateOf } from './cell.js';
import type {
  FactNames,
  Recomputation,
  ReconciliationEvidence,
  ResponseQuery,
  SealedResponse,
} from './generated/types.js';
import { mergeRemarks } from './notices.js';
import { TemplateNames } from './template-names.js';

/** A fact, and the other places where the same one was filed. */
export interface FoundFact {
  fact: StoredFact;
  duplicates: StoredFact[];
}

export const NOT_SUPPLIED: Recomputation = {
  status: 'not_supplied',
  value: null,
  reason: 'No source data was supplied.',
};

const NO_RECONCILIATIONS: ReconciliationEvidence = { status: 'not_supplied', entries: [], member: null };

const readers = new WeakMap<object, TemplateNames>();

/** A fact's names. They lie in its own part, so this reads nothing more. */
export async function namesOf(answers: AnswerReader, { member, kind, keys }: StoredFact): Promise<FactNames> {
  const part = await answers.document(member, 'fact-part');
  const names = readers.get(part) ?? new TemplateNames(part.names);
  readers.set(part, names);
  return names.of(kind.cell, keys);
}

/** Puts a fact and its trace together. Everything was worked out when the bundle was built. */
export async function respond(
  answers: AnswerReader,
  { fact, duplicates }: FoundFact,
  query: ResponseQuery,
): Promise<SealedResponse> {
  const { kind } = fact;
  const names = await namesOf(answers, fact);
  const trace = await answers.trace(kind.trace);
  const { common } = await answers.document(kind.trace.member, 'trace-pack');
  const detail = detailOf(fact);
  const { entries: reconciliations, ...table } =
    detail.reconciliations ?? kind.detail.reconciliations ?? NO_RECONCILIATIONS;
  const cell = parseCell(kind.cell ?? '');
  const locationOf = (of: StoredFact) => ({ file: of.kind.file, line: of.line });
  return {
    query,
    answer: {
      xbrl_fact: {
        cell: kind.cell,
        cell_basis: kind.cell_basis,
        other_cells: kind.cells.filter((other) => other !== kind.cell),
        keys: fact.keys,
        datapoint: kind.datapoint,
        concept: kind.concept,
        dimensions: kind.dimensions,
        label: kind.label,
        names,
        value: fact.value,
        unit: kind.unit,
        decimals: kind.decimals,
        template: cell ? templateOf(cell.table) : null,
        xbrl_file: common.xbrl_file,
        xbrl_sha256: common.xbrl_sha256,
        location: locationOf(fact),
        duplicates: duplicates.map((other) => ({
          value: other.value,
          decimals: other.kind.decimals,
          location: locationOf(other),
        })),
        member: common.member,
      },
      mart_source: detail.mart_source,
      recomputation: detail.recomputation ?? NOT_SUPPLIED,
      lineage_status: trace.lineage_status,
      lineage_chain: trace.lineage_chain,
      sources: trace.sources,
      runs: trace.runs,
      run_log: trace.run_log,
      business_definition: trace.business_definition,
      quality_evidence: trace.quality_evidence,
      validator_messages: detail.validator_messages,
      security_controls: trace.security_controls,
      adjustments: detail.adjustments,
      reconciliations,
      reconciliation_table: table,
      approvals: common.approvals,
      receipt: common.receipt,
    },
    ...mergeRemarks([detail, kind.detail, trace, common]),
  };
}
