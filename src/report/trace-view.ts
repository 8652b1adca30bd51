import { distinct, groupsOf } from '../model/collections.js';
import type {
  ApprovalEvidence,
  BusinessDefinition,
  CatalogOwner,
  CellAnswer,
  ReceiptEvidence,
  SecurityControls,
} from '../model/generated/types.js';
import { capitalised, joined } from '../model/wording.js';
import { checksView } from './checks-view.js';
import { clockTime, fields, shortened } from './display.js';
import { lineageView } from './lineage-view.js';
import { COVERS } from './statuses.js';

/** What all the facts of one mart column have in common. */
export type ColumnEvidence = Omit<CellAnswer, 'xbrl_fact' | 'mart_source' | 'validator_messages' | 'adjustments'>;

const NO_DEFINITION = {
  found: 'The glossary gives the term no text.',
  not_supplied: 'No glossary was supplied.',
  not_linked: 'No glossary term is linked to this column.',
  not_found: 'The glossary lacks the term that is named for this column.',
  ambiguous: 'Several glossary terms fit, and none was chosen.',
};

export const ownersText = (owners: readonly CatalogOwner[]): string =>
  owners.map(({ name, display_name }) => display_name ?? name).join(', ');

// A reference is shown as text and never as a link: the page leads nowhere outside itself.
export const referencesText = ({ legal_references }: BusinessDefinition): string =>
  legal_references.map(({ name, url }) => joined([name, url], ' ')).join('; ');

function definitionView(definition: BusinessDefinition) {
  const { lookup, text, term, status, version, candidates } = definition;
  const found = lookup === 'found';
  return {
    text: text ? shortened(text, 5000) : NO_DEFINITION[lookup],
    fields: fields({
      Term: joined([term, status && `status ${status}`, version && `version ${version}`]),
      Candidates: joined(candidates),
      Law: found && (referencesText(definition) || 'none given'),
      Owner: found && (ownersText(definition.owners) || 'none given'),
    }),
    members: definition.member,
  };
}

function controlsView({ summary, tables }: SecurityControls) {
  const owned = groupsOf(tables, ({ owners }) => (owners ? ownersText(owners) || 'No owner' : 'Owner unknown'));
  return {
    owners: [...owned].map(([name, own]) => ({ name, text: joined(distinct(own.map(({ table }) => table))) })),
    summary,
    members: joined(distinct(tables.flatMap(({ member, access }) => [member, ...access.members]))),
  };
}

export function receiptText(receipt: ReceiptEvidence): string {
  if (receipt.status === 'not_supplied') return 'Not supplied.';
  const { stated_status: stated, stated_reference: reference, stated_time: time, names_filing_by: by } = receipt;
  const naming = { sha256: 'It names this filing by its hash.', file_name: 'It names this filing by file name only.' };
  const said = joined(['Supplied', stated && `stating “${stated}”`, reference && `reference ${reference}`, time]);
  return `${said}. ${by ? naming[by] : 'It was not found to name this filing.'}`;
}

function signOffView(approvals: ApprovalEvidence, receipt: ReceiptEvidence) {
  return {
    approvals: approvals.entries.map(({ role, by, at, covers, after_submission }) => ({
      role: capitalised(role),
      text: joined([by, at ? clockTime(at) : 'no time given', after_submission && 'after the submission']),
      status: COVERS[covers],
    })),
    receipt: receiptText(receipt),
    members: joined([approvals.member, receipt.member]),
  };
}

/** For `partials/trace`. */
export function traceView(evidence: ColumnEvidence) {
  return {
    definition: evidence.business_definition && definitionView(evidence.business_definition),
    lineage: lineageView(evidence),
    checks: checksView(evidence.quality_evidence),
    controls: evidence.security_controls && controlsView(evidence.security_controls),
    signOff: signOffView(evidence.approvals, evidence.receipt),
  };
}
