import { counted, grouped, joined, words } from '../base/wording.js';
import type {
  AdjustmentEntry,
  ApprovalEntry,
  BusinessDefinition,
  CatalogOwner,
  MartSource,
  ReceiptEvidence,
  RunLogStage,
} from '../format/generated/types.js';
import { clockTime } from './display.js';

// The report, the portal and the terminal share these sentences, so that none claims more than another.

export const NO_DEFINITION = {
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

export const LOG_STATES = {
  listed: 'As the pipeline reported them. None was recomputed.',
  none_listed: 'The run log lists no table of this path.',
  not_supplied: 'No run log was supplied.',
  unreadable: 'The run log could not be read.',
};

export function receiptText(receipt: ReceiptEvidence): string {
  if (receipt.status === 'not_supplied') return 'Not supplied.';
  const { stated_status: stated, stated_reference: reference, stated_time: time, names_filing_by: by } = receipt;
  const naming = { sha256: 'It names this filing by its hash.', file_name: 'It names this filing by file name only.' };
  const said = joined(['Supplied', stated && `stating “${stated}”`, reference && `reference ${reference}`, time]);
  return `${said}. ${by ? naming[by] : 'It was not found to name this filing.'}`;
}

export function adjustmentText({ cell, amount, reason, maker, checker, at, match }: AdjustmentEntry): string {
  const people = `maker ${maker ?? 'not named'}, checker ${checker ?? 'not named'}`;
  const reach = {
    exact: null,
    other_cell: `entered for ${cell}, which shows the same datapoint`,
    partial: 'it may mean another fact',
  };
  return `${grouped(amount)}: ${reason ?? 'no reason given'} (${joined([people, at && clockTime(at), reach[match]])})`;
}

export function comparisonText(mart: MartSource): string {
  return joined([
    mart.reason && words(mart.reason),
    mart.scale !== '1' && `scale ${grouped(mart.scale)}`,
    mart.adjustment_total && `adjustments ${grouped(mart.adjustment_total)}`,
    mart.difference && `filed less expected ${grouped(mart.difference)}`,
    mart.tolerance && `tolerance ${grouped(mart.tolerance)}`,
  ]);
}

export function approvalText({ by, at, after_submission }: ApprovalEntry): string {
  return joined([by, at ? clockTime(at) : 'no time given', after_submission && 'after the submission']);
}

/** That the SQL can lose rows does not show that it lost this many. */
const DROPS = { grouping: 'the SQL groups rows', filter: 'the SQL filters rows', unexplained: 'unexplained' };

function lossText(change: RunLogStage['change']): string | null {
  if (!change || change.explanation === 'no_drop' || change.explanation === 'rejections') return null;
  return `${counted(change.rows_unaccounted, 'row')} fewer than ${change.from_table} (${DROPS[change.explanation]})`;
}

/** The rows that a stage of the run log rejected or lost. */
export function droppedRowsText({ rejections, change }: RunLogStage): string {
  return joined(
    [
      ...rejections.map(({ rows, reason }) => `${counted(rows, 'row')} rejected: ${reason ?? 'no reason given'}`),
      lossText(change),
    ],
    '; ',
  );
}
