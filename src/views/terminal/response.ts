import { counted, joined, keysText, listed, present, words } from '../../base/wording.js';
import { nameOf } from '../../format/address.js';
import type { AuditorResponse, CellAnswer, Check, ResponseBundle } from '../../format/generated/types.js';
import { columnName, ORIGINS } from '../../format/lineage-wording.js';
import {
  adjustmentText,
  approvalText,
  comparisonText,
  droppedRowsText,
  LOG_STATES,
  NO_DEFINITION,
  ownersText,
  receiptText,
  referencesText,
} from '../evidence-wording.js';
import { scopedChecks, waiversText } from '../report/checks-view.js';
import { ADJUSTMENTS, outcomeOfCheck, standingOf } from '../statuses.js';
import { columnLines, indented, section } from './layout.js';
import { treeLines } from './lineage-tree.js';
import { remarkLines } from './notices.js';

function versionLines(bundle: ResponseBundle): string[] {
  const { current, kind, later_versions: later } = bundle;
  const standing = joined([
    kind,
    current === null && 'give the --archive that holds it to learn of later versions',
    current === true && 'current',
    current === false && standingOf(current, kind).toUpperCase(),
    later?.length ? `later: ${later.join(', ')}` : null,
  ]);
  return [
    `${bundle.entity}  ${bundle.module}  ${bundle.reference_date}`,
    `Answered from version ${bundle.version} (${standing}), bundle ${bundle.bundle_id.slice(0, 16)}`,
  ];
}

function figureLines({ xbrl_fact: fact, mart_source: mart }: CellAnswer): string[] {
  const place = ({ file, line }: typeof fact.location): string => `${file} line ${line}`;
  const filedAs = joined([
    fact.decimals && `decimals ${fact.decimals}`,
    fact.datapoint,
    fact.concept,
    place(fact.location),
  ]);
  return present(
    joined(
      [nameOf(fact), fact.cell_basis === 'declared' && '(declared, not verified)', keysText(fact.keys), fact.label],
      '  ',
    ),
    `  Filed  ${joined([fact.value ?? 'nil', fact.unit], ' ')}  (${filedAs})`,
    ...fact.duplicates.map(({ value, location }) => `  Also   ${value ?? 'nil'}  (${place(location)})`),
    fact.other_cells.length > 0 && `  Also in ${listed(fact.other_cells)}`,
    mart
      ? `  Mart   ${mart.value ?? 'no value'}  (${columnName(mart)}: ${joined([words(mart.reconciliation), comparisonText(mart)])})`
      : '  Mart   not mapped',
    mart?.hint && `         ${mart.hint}`,
  );
}

function definitionLines({ business_definition: definition }: CellAnswer): string[] {
  if (!definition) return [];
  const { term, status, text, lookup, owners } = definition;
  return present(
    joined([joined([term, status && `(${status})`], ' '), text || NO_DEFINITION[lookup]], ': '),
    lookup === 'found' &&
      `Legal references: ${referencesText(definition) || 'none given'}. Owners: ${ownersText(owners) || 'none given'}.`,
  );
}

function checkRow(check: Check, scope: string | null): string[] {
  const { name, columns, tables } = check;
  const what = joined([
    name,
    columns.length > 0 && `on ${columns.join('+')}`,
    tables.length > 0 && `in ${tables.join(', ')}`,
  ]);
  return [outcomeOfCheck(check).text.toLowerCase(), scope ?? 'column', joined([what, waiversText(check)], '. ')];
}

function checkLines({ quality_evidence: quality, validator_messages: messages }: CellAnswer): string[] {
  const { filing, uncovered } = quality;
  return present(
    `The filing's validation: ${words(filing.verdict)}.`,
    quality.statement,
    ...columnLines([
      ...messages.map((check) => checkRow(check, 'this fact')),
      ...scopedChecks(quality).map(({ check, scope }) => checkRow(check, scope)),
    ]),
    filing.more_exceptions > 0 && `Not shown here: ${counted(filing.more_exceptions, 'more exception')} of the filing.`,
    uncovered.length > 0 && `No column check covers ${listed(uncovered.map(columnName))}.`,
  );
}

function runLogLines({ run_log: log }: CellAnswer): string[] {
  if (!log) return [];
  const rows = log.stages.map((stage) => [
    stage.table,
    joined([
      stage.row_count !== null && counted(stage.row_count, 'row'),
      stage.control_total && `total ${stage.control_total}`,
      droppedRowsText(stage),
    ]),
  ]);
  const unlogged = log.status === 'listed' && listed(log.tables_not_logged);
  return present(LOG_STATES[log.status], ...columnLines(rows), unlogged && `Not in the log: ${unlogged}.`);
}

function signOffLines({ adjustments, approvals, receipt }: CellAnswer): string[] {
  return [
    `Adjustments: ${ADJUSTMENTS[adjustments.status]}.`,
    ...indented(adjustments.entries.map(adjustmentText)),
    `Approvals: ${approvals.entries.length > 0 ? 'As asserted in the request' : 'Not supplied'}.`,
    ...indented(
      approvals.entries.map((entry) => `${entry.role}: ${approvalText(entry)}, covers: ${words(entry.covers)}`),
    ),
    `Receipt: ${receiptText(receipt)}`,
  ];
}

export function responseLines(response: AuditorResponse): string[] {
  const { answer } = response;
  const sources = answer.sources.map((source) => [
    source.role,
    columnName(source),
    source.namespace,
    ORIGINS[source.origin ?? 'none'],
  ]);
  const runs = answer.runs.map((run) => [
    joined([run.ended_at ?? 'no end recorded', run.state !== 'COMPLETED' && run.state], ' '),
    run.job_name,
    run.run_id,
    joined([run.engine, run.code_version]),
  ]);
  return [
    ...versionLines(response.bundle),
    '',
    ...figureLines(answer),
    ...section('Definition', definitionLines(answer)),
    ...section(
      `Lineage: ${answer.lineage_status}`,
      answer.lineage_chain.length > 0 ? treeLines(answer) : ['No step is recorded.'],
    ),
    ...section('Sources', columnLines(sources)),
    ...section('Runs', columnLines(runs)),
    ...section('Row counts and totals', runLogLines(answer)),
    ...section('Checks', checkLines(answer)),
    ...section('Personal data and access', answer.security_controls?.summary ?? []),
    ...section('Sign-off', signOffLines(answer)),
    ...remarkLines(response),
  ];
}
