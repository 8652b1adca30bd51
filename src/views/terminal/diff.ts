import { counted, grouped, joined, keysText, present } from '../../base/wording.js';
import type { DiffChange, DiffSide } from '../../format/generated/types.js';
import { moduleText } from '../../format/module-names.js';
import type { DiffStream } from '../../questions/diff/comparison.js';
import { movementText } from '../amounts.js';
import { type Difference, differenceGroups, TouchedCells, touchedText } from '../diff-differences.js';
import { CHANGE_NAMES, changeRemarks, indicatorText, sideText } from '../diff-wording.js';
import { columnLines, indented, oneLine, titled } from './layout.js';
import { movedLines } from './moved-rows.js';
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
    ...indented([values, joined(also, ' '), ...changeRemarks(change), ...movedLines(change)]),
  ];
}

function differenceLines(difference: Difference): string[] {
  return [difference.title, ...indented([touchedText(difference), ...difference.lines])];
}

export async function diffLines({ before, after, changes, rest }: DiffStream): Promise<string[]> {
  const shown: DiffChange[] = [];
  const touched = new TouchedCells();
  let hidden = 0;
  for await (const change of changes) {
    if (shown.length < MOST_CHANGES) shown.push(change);
    else hidden++;
    touched.add(change);
  }
  const whole = rest();
  const { counts, filing_indicators: indicators, gaps } = whole;
  const tally = Object.entries(CHANGE_NAMES).flatMap(([key, name]) => {
    const count = counts[key as keyof typeof CHANGE_NAMES];
    return count > 0 || key === 'changed' ? `${name}: ${grouped(count)}` : [];
  });
  return [
    ...columnLines([sideRow('Before', before), sideRow('After', after)]),
    ...(before.filing_sha256 === after.filing_sha256 ? ['Both hold the same filing, byte for byte.'] : []),
    `Facts ${tally.join('; ')}.`,
    ...present(touched.logicText()),
    ...differenceGroups(whole, touched).flatMap(({ title, differences }) =>
      titled(title, differences.flatMap(differenceLines)),
    ),
    ...(shown.length > 0 ? ['', ...shown.flatMap(changeLines)] : []),
    ...(hidden > 0 ? [`and ${counted(hidden, 'more change')}; --json and --output list all.`] : []),
    ...titled(
      'Filing indicators',
      indicators.map((one) => `${one.template}: ${indicatorText(one)}`),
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
