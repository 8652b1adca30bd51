import type { DiffChange, DiffFact, DiffPath, DiffSide, DiffStep } from '../../model/generated/types.js';
import { columnName } from '../../model/lineage-wording.js';
import { counted, grouped, joined, keysText, listed, words } from '../../model/wording.js';
import type { DiffStream } from '../../query/comparison.js';
import { columnLines } from './columns.js';
import { noticeLines } from './notices.js';

const MOST_CHANGES = 200;

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];

function sideRow(name: string, side: DiffSide): string[] {
  const version = `version ${side.version} (${side.kind})`;
  return [name, side.entity, side.module, side.reference_date, version, `bundle ${side.bundle_id.slice(0, 16)}`];
}

function changeLines(change: DiffChange): string[] {
  const { before_fact: before, after_fact: after, difference } = change;
  const absent = change.change === 'unmatched' ? 'not known' : 'not filed';
  const value = (text: string | null, fact: DiffFact | null): string =>
    fact ? joined([(text ?? 'nil').replace(/\s+/g, ' '), fact.unit !== 'pure' && fact.unit], ' ') : absent;
  const aspect = (name: string, text: (fact: DiffFact) => string): string[] =>
    before && after && text(before) !== text(after) ? [`  ${name}: ${text(before)} → ${text(after)}`] : [];
  const movement = difference && ` (${/^(-|0$)/.test(difference) ? '' : '+'}${difference})`;
  const mart = ({ mart }: DiffFact) => (mart ? `${columnName(mart)} × ${mart.scale}` : 'not mapped');
  const adjustments = ({ adjustments: { status, entries } }: DiffFact) =>
    joined(entries.map(({ amount, reason }) => `${amount} (${reason ?? 'no reason given'})`)) || words(status);
  const also = [
    `Also changed: ${joined(change.also_changed) || 'nothing recorded'}.`,
    change.not_compared.length > 0 && `Not compared: ${joined(change.not_compared)}.`,
    `Logic ${change.logic}.`,
  ];
  return [
    joined([change.cell, keysText(change.keys), change.label], '  '),
    change.change === 'same_value'
      ? `  ${value(change.after, after)}, the same value`
      : `  ${value(change.before, before)} → ${value(change.after, after)}${movement ?? ''}`,
    ...(change.redefined ? ['  Not comparable: the cell was redefined.'] : []),
    ...(before?.decimals && after?.decimals ? aspect('Decimals', ({ decimals }) => `${decimals}`) : []),
    `  ${joined(also, ' ')}`,
    ...(change.also_changed.includes('mapping') ? aspect('Mapping', mart) : []),
    ...(change.also_changed.includes('adjustment') ? aspect('Adjustments', adjustments) : []),
  ];
}

function stepLines(step: DiffStep): string[] {
  const [before, after] = [step.before.split('\n'), step.after.split('\n')];
  return [
    columnName(step),
    ...before.filter((line) => !after.includes(line)).map((line) => `- ${line}`),
    ...after.filter((line) => !before.includes(line)).map((line) => `+ ${line}`),
  ];
}

export async function diffLines({ before, after, changes, rest }: DiffStream): Promise<string[]> {
  const shown: DiffChange[] = [];
  const cellsOfPath = new Map<number | null, Set<string>>();
  let hidden = 0;
  for await (const change of changes) {
    if (shown.length < MOST_CHANGES) shown.push(change);
    else hidden++;
    cellsOfPath.set(change.path, (cellsOfPath.get(change.path) ?? new Set<string>()).add(change.cell));
  }
  const { counts, paths, sql, filing_indicators: indicators, gaps } = rest();

  /** Each distinct difference once, under its heading the cells on whose path it lies. */
  function onPaths(differences: (path: DiffPath) => string[][]): string[] {
    const cells = new Map<string, { lines: string[]; names: Set<string> }>();
    for (const path of paths)
      for (const lines of differences(path)) {
        const entry = cells.get(lines.join('\n')) ?? { lines, names: new Set<string>() };
        for (const cell of cellsOfPath.get(path.id) ?? []) entry.names.add(cell);
        cells.set(lines.join('\n'), entry);
      }
    return [...cells.values()].flatMap(({ lines: [heading = '', ...details], names }) => [
      heading,
      ...[`On the path of ${listed([...names])}`, ...details].map((line) => `  ${line}`),
    ]);
  }

  const hashes = (all: string[]): string => joined(all.map((hash) => hash.slice(0, 16))) || 'not reported';
  const filed = (flag: boolean | null): string => (flag === null ? 'not stated' : flag ? 'filed' : 'not filed');
  const tally = Object.entries(counts).filter(([kind, count]) => count > 0 || kind === 'changed');
  const phrase = (kind: string): string => (kind === 'same_value' ? 'the same in value but not in basis' : kind);
  return [
    ...columnLines([sideRow('Before', before), sideRow('After', after)]),
    ...(before.filing_sha256 === after.filing_sha256 ? ['Both hold the same filing, byte for byte.'] : []),
    `Facts: ${tally.map(([kind, count]) => `${grouped(count)} ${phrase(kind)}`).join(', ')}.`,
    ...(shown.length > 0 ? ['', ...shown.flatMap(changeLines)] : []),
    ...(hidden > 0 ? [`and ${counted(hidden, 'more change')}; --json and --output list all.`] : []),
    ...section(
      'Filing indicators',
      indicators.map((one) => `${one.template}: ${filed(one.before)} → ${filed(one.after)}`),
    ),
    ...section(
      'Source files whose hashes in the run logs differ',
      onPaths((path) =>
        path.source_files.map((one) => [`${one.location}: ${hashes(one.before)} → ${hashes(one.after)}`]),
      ),
    ),
    ...section(
      'SQL that differs',
      onPaths((path) => path.sql.flatMap((id) => sql[id] ?? []).map(({ table, diff }) => [table, ...diff.split('\n')])),
    ),
    ...section(
      'Column steps that differ',
      onPaths((path) => path.steps.map(stepLines)),
    ),
    ...section(
      "Stated reason: the bank's words, not a result of this comparison",
      [before, after].flatMap(({ stated_reason }, at) =>
        stated_reason ? `${at === 0 ? 'Before' : 'After'}: ${stated_reason}` : [],
      ),
    ),
    ...noticeLines('Gaps', gaps),
  ];
}
