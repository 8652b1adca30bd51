import { distinct, groupsOf } from '../../base/collections.js';
import { capitalised, joined } from '../../base/wording.js';
import type {
  ApprovalEvidence,
  BusinessDefinition,
  CellAnswer,
  ReceiptEvidence,
  SecurityControls,
} from '../../format/generated/types.js';
import { fields, shortened } from '../display.js';
import { approvalText, NO_DEFINITION, ownersText, receiptText, referencesText } from '../evidence-wording.js';
import { COVERS } from '../statuses.js';
import { checksView } from './checks-view.js';
import { lineageView } from './lineage-view.js';

/** What all the facts of one mart column have in common. */
export type ColumnEvidence = Omit<CellAnswer, 'xbrl_fact' | 'mart_source' | 'validator_messages' | 'adjustments'>;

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

function signOffView(approvals: ApprovalEvidence, receipt: ReceiptEvidence) {
  return {
    approvals: approvals.entries.map((entry) => ({
      role: capitalised(entry.role),
      text: approvalText(entry),
      status: COVERS[entry.covers],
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
