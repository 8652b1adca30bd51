import { remembered } from '../../base/collections.js';
import { counted, grouped, joined, keysText, listed, present } from '../../base/wording.js';
import type { DiffChange, DiffPath, DiffSide, DiffStep } from '../../format/generated/types.js';
import { columnName } from '../../format/lineage-wording.js';
import { moduleText } from '../../format/module-names.js';
import type { DiffStream } from '../../questions/diff/comparison.js';
import { movementText } from '../amounts.js';
import { CHANGE_NAMES, changeRemarks, indicatorText, sideText } from '../diff-wording.js';
import { columnLines, indented, oneLine, titled } from './layout.js';
import { noticeLines } from './notices.js';

const MOST_CHANGES = 200;

function sideRow(name: string, side: DiffSide): string[] {
  const version = `version ${side.version} (${side.kind})`;
  return [
    name,
    side.entity,
    moduleText(side.module),
    side.reference_date,
    version,
    `bundle ${side.bundle_id.slice(0, 16)}`,
  ];
}

function changeLines(change: DiffChange): string[] {
  const value = (side: 'before' | 'after'): string => oneLine(sideText(change, side));
  const movement = change.difference && ` (${movementText(change.difference)})`;
  const also = [
    `Also changed: ${joined(change.also_changed) || 'nothing recorded'}.`,
    change.not_compared.length > 0 && `Not compared: ${joined(change.not_compared)}.`,
    `Logic ${change.logic}.`,
  ];
  const values =
    change.change === 'same_value'
      ? `${value('after')}, the same value`
      : `${value('before')} → ${value('after')}${movement ?? ''}`;
  return [
    joined([change.cell, keysText(change.keys), change.label], '  '),
    ...indented([values, joined(also, ' '), ...changeRemarks(change)]),
  ];
}

function stepLines(step: DiffStep): string[] {
  const before = step.before.split('\n');
  const after = step.after.split('\n');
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
    remembered(cellsOfPath, change.path, () => new Set()).add(change.cell);
  }
  const { counts, paths, sql, filing_indicators: indicators, gaps } = rest();

  /** Each distinct difference once, under its heading the cells on whose path it lies. */
  function onPaths(differences: (path: DiffPath) => string[][]): string[] {
    const cells = new Map<string, { lines: string[]; names: Set<string> }>();
    for (const path of paths)
      for (const lines of differences(path)) {
        const entry = remembered(cells, lines.join('\n'), () => ({ lines, names: new Set<string>() }));
        for (const cell of cellsOfPath.get(path.id) ?? []) entry.names.add(cell);
      }
    return [...cells.values()].flatMap(({ lines: [heading = '', ...details], names }) => [
      heading,
      ...indented([`On the path of ${listed([...names])}`, ...details]),
    ]);
  }

  const hashes = (all: string[]): string => joined(all.map((hash) => hash.slice(0, 16))) || 'not reported';
  const tally = Object.entries(CHANGE_NAMES).flatMap(([key, name]) => {
    const count = counts[key as keyof typeof CHANGE_NAMES];
    return count > 0 || key === 'changed' ? `${name}: ${grouped(count)}` : [];
  });
  return [
    ...columnLines([sideRow('Before', before), sideRow('After', after)]),
    ...(before.filing_sha256 === after.filing_sha256 ? ['Both hold the same filing, byte for byte.'] : []),
    `Facts ${tally.join('; ')}.`,
    ...(shown.length > 0 ? ['', ...shown.flatMap(changeLines)] : []),
    ...(hidden > 0 ? [`and ${counted(hidden, 'more change')}; --json and --output list all.`] : []),
    ...titled(
      'Filing indicators',
      indicators.map((one) => `${one.template}: ${indicatorText(one)}`),
    ),
    ...titled(
      'Source files whose hashes in the run logs differ',
      onPaths((path) =>
        path.source_files.map((one) => [`${one.location}: ${hashes(one.before)} → ${hashes(one.after)}`]),
      ),
    ),
    ...titled(
      'SQL that differs',
      onPaths((path) => path.sql.flatMap((id) => sql[id] ?? []).map(({ table, diff }) => [table, ...diff.split('\n')])),
    ),
    ...titled(
      'Column steps that differ',
      onPaths((path) => path.steps.map(stepLines)),
    ),
    ...titled(
      "Stated reason: the bank's words, not a result of this comparison",
      present(
        before.stated_reason && `Before: ${before.stated_reason}`,
        after.stated_reason && `After: ${after.stated_reason}`,
      ),
    ),
    ...noticeLines('Gaps', gaps),
  ];
}
