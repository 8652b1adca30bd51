import type { AuditorResponse, CellAnswer, Check, ResponseBundle } from '../../model/generated/types.js';
import { listed, words } from '../../model/wording.js';
import { columnLines } from './columns.js';
import { sourceRows, treeLines } from './lineage-tree.js';
import { remarkLines } from './notices.js';

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];
const sentence = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(', ');

function versionLines(bundle: ResponseBundle): string[] {
  const later = bundle.later_versions ?? [];
  const standing =
    bundle.current === null
      ? 'give the --archive that holds it to learn of later versions'
      : bundle.current
        ? 'current'
        : 'SUPERSEDED';
  return [
    `${bundle.entity}  ${bundle.module}  ${bundle.reference_date}`,
    `Answered from version ${bundle.version} (${sentence(bundle.kind, standing, later.length > 0 && `later: ${later.join(', ')}`)}), bundle ${bundle.bundle_id.slice(0, 16)}`,
  ];
}

function figureLines({ xbrl_fact: fact, mart_source: mart }: CellAnswer): string[] {
  const keys = Object.entries(fact.keys).map(([name, value]) => `${name}=${value}`);
  const cell = fact.cell_basis === 'declared' ? `${fact.cell} (declared, not verified)` : fact.cell;
  const reconciled =
    mart &&
    sentence(
      words(mart.reconciliation),
      mart.reason && words(mart.reason),
      mart.scale !== '1' && `scale ${mart.scale}`,
      mart.adjustment_total && `adjustments ${mart.adjustment_total}`,
      mart.difference !== '0' && mart.difference && `difference ${mart.difference}`,
    );
  return [
    [cell ?? fact.datapoint ?? fact.concept, ...keys, fact.label].filter(Boolean).join('  '),
    `  Filed  ${[fact.value ?? 'nil', fact.unit].filter(Boolean).join(' ')}  (${sentence(fact.decimals && `decimals ${fact.decimals}`, fact.datapoint, fact.concept, `${fact.location.file} line ${fact.location.line}`)})`,
    ...fact.duplicates.map(
      ({ value, location }) => `  Also   ${value ?? 'nil'}  (${location.file} line ${location.line})`,
    ),
    mart
      ? `  Mart   ${mart.value ?? 'no value'}  (${mart.table}.${mart.column}: ${reconciled})`
      : '  Mart   not mapped',
    ...(mart?.hint ? [`         ${mart.hint}`] : []),
  ];
}

function definitionLines({ business_definition: definition }: CellAnswer): string[] {
  if (!definition) return [];
  if (definition.lookup !== 'found') return [sentence(definition.term, words(definition.lookup))];
  const references = definition.legal_references.map(({ name, url }) => name ?? url ?? '');
  return [
    `${definition.term}${definition.status ? ` (${definition.status})` : ''}: ${definition.text ?? 'no text'}`,
    `Legal references: ${listed(references, 20) || 'none given'}. Owners: ${
      listed(
        definition.owners.map(({ name }) => name),
        20,
      ) || 'none given'
    }.`,
  ];
}

function checkLines({ quality_evidence: quality, validator_messages: messages }: CellAnswer): string[] {
  const row = (scope: string) => (check: Check) => [
    check.examined_nothing ? 'examined nothing' : words(check.outcome),
    scope,
    sentence(
      check.name,
      check.columns.length > 0 && `on ${check.columns.join('+')}`,
      check.tables.length > 0 && `in ${check.tables.join(', ')}`,
      ...check.waivers.map(({ by, reason }) => `waived by ${by}: ${reason}`),
    ),
  ];
  const all = (checks: typeof quality.column_checks): Check[] => Object.values(checks).flat();
  const unchecked = quality.uncovered.map(({ table, column }) => (column ? `${table}.${column}` : table));
  return [
    `The filing's validation: ${words(quality.filing.verdict)}.`,
    quality.statement,
    ...columnLines([
      ...messages.map(row('this fact')),
      ...quality.filing.exceptions.map(row('filing')),
      ...all(quality.column_checks).map(row('column')),
      ...all(quality.table_checks).map(row('table')),
      ...quality.undetermined_checks.map(row('may apply')),
    ]),
    ...(unchecked.length > 0 ? [`No column check covers ${listed(unchecked)}.`] : []),
  ];
}

function runLogLines({ run_log: log }: CellAnswer): string[] {
  if (log?.status !== 'listed') return log ? [words(log.status)] : [];
  return columnLines(
    log.stages.map(({ table, row_count, control_total, rejections, change }) => [
      table,
      sentence(
        row_count !== null && `${row_count} rows`,
        control_total && `total ${control_total}`,
        ...rejections.map(({ rows, reason }) => `${rows} rejected (${reason ?? 'no reason given'})`),
        change &&
          !['no_drop', 'rejections'].includes(change.explanation) &&
          `${change.row_difference} rows: ${change.explanation}`,
      ),
    ]),
  );
}

function signOffLines({ adjustments, approvals, receipt }: CellAnswer): string[] {
  return [
    `Adjustments: ${words(adjustments.status)}`,
    ...adjustments.entries.map(
      ({ amount, reason, maker, checker }) =>
        `  ${amount}: ${sentence(reason, `maker ${maker ?? 'not named'}`, `checker ${checker ?? 'not named'}`)}`,
    ),
    `Approvals: ${approvals.status === 'listed' ? 'as asserted in the request' : words(approvals.status)}`,
    ...approvals.entries.map(({ role, by, at, covers }) => `  ${role}: ${sentence(by, at, `covers ${words(covers)}`)}`),
    `Receipt: ${sentence(words(receipt.status), receipt.stated_status && `states "${receipt.stated_status}"`, receipt.stated_reference, receipt.stated_time)}`,
  ];
}

export function responseLines(response: AuditorResponse): string[] {
  const { answer } = response;
  const runs = answer.runs.map((run) => [
    run.ended_at ?? run.state,
    run.job_name,
    run.run_id,
    sentence(run.engine, run.code_version),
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
    ...section('Sources', columnLines(sourceRows(answer.sources))),
    ...section('Runs', columnLines(runs)),
    ...section('Run log, as reported and not recomputed', runLogLines(answer)),
    ...section('Checks', checkLines(answer)),
    ...section('Personal data and access', answer.security_controls?.summary ?? []),
    ...section('Sign-off', signOffLines(answer)),
    ...remarkLines(response),
  ];
}
