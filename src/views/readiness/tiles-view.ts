import { counted, grouped, joined } from '../../base/wording.js';
import { traitsOf } from '../../format/codes.js';
import type { BundleSummary, Notice } from '../../format/generated/types.js';
import { caseCount } from '../../format/notice-weights.js';
import type { Movements } from '../../questions/readiness/movements.js';
import { isWaived, type Readiness } from '../../questions/readiness/readiness.js';
import type { Tone } from '../statuses.js';
import { COMPARISONS } from './figures-view.js';
import { movedCount } from './movement-wording.js';

/** No tile is green, since a count of none covers only what was compared. */
const tile = (tone: Exclude<Tone, 'good'>, text: string | number, remark: string) => ({
  tone,
  text: grouped(text),
  remark,
});

function mismatchTile({ figures }: Readiness) {
  const tallies = COMPARISONS.map(({ key }) => figures[key]);
  const differing = tallies.reduce((sum, { differ }) => sum + differ.count, 0);
  const compared = tallies.reduce((sum, { agree }) => sum + agree, differing);
  if (compared === 0) return tile('warn', 'Not known', 'no figure was compared');
  const { notCompared } = figures.mart;
  const lack = notCompared > 0 && `${counted(notCompared, 'figure')} not compared with a mart`;
  const remark = joined([`in ${counted(compared, 'comparison')}`, lack], '; ');
  if (differing > 0) return tile('bad', differing, remark);
  return tile(lack ? 'warn' : 'none', 0, remark);
}

function checkTile({ checks, validation }: Readiness) {
  if (validation.reports.length === 0) return tile('warn', 'Not known', 'no report of checks was read');
  if (checks.length === 0) return tile('none', 0, 'in the reports supplied');
  const open = checks.filter((one) => !isWaived(one)).length;
  return tile(open > 0 ? 'bad' : 'warn', checks.length, `${grouped(open)} without a waiver`);
}

function adjustmentTile({ count, isKnown }: { count: number; isKnown: boolean }) {
  if (isKnown) return tile('none', count, 'made by hand');
  return count > 0 ? tile('warn', count, 'and perhaps more') : tile('warn', 'Not known', 'see below');
}

function movementTile(found: Movements | undefined) {
  if (!found) return tile('none', 'Not known', 'no earlier filing was named');
  const { comparison } = found;
  const moved = movedCount(comparison);
  if (comparison.gaps.some(({ code }) => code === 'SERIES_DIFFER'))
    return tile('warn', moved, 'from another entity or module');
  const inScale = comparison.groups.find(({ reason }) => reason === 'scale')?.count ?? 0;
  const since = `from version ${comparison.before.version} of ${comparison.before.reference_date}`;
  return inScale > 0
    ? tile('warn', moved, `${grouped(inScale)} possibly in the wrong scale`)
    : tile('none', moved, since);
}

function gapTile({ gaps }: BundleSummary, findings: readonly Notice[]) {
  const all = [...gaps, ...findings];
  if (all.length === 0) return tile('none', 0, 'none was recorded');
  const grave = caseCount(all.filter(({ code }) => traitsOf(code).severity === 'high'));
  return tile(grave > 0 ? 'bad' : 'warn', caseCount(all), `${grouped(grave)} of high severity`);
}

interface Sections {
  adjustments: { count: number; isKnown: boolean };
  /** Those that no table of the page stands for. */
  findings: readonly Notice[];
  found: Movements | undefined;
}

/** A count for each section of the readiness page. */
export function tilesView(readiness: Readiness, { adjustments, findings, found }: Sections) {
  return [
    { name: 'Mismatches', ...mismatchTile(readiness) },
    { name: 'Adverse checks', ...checkTile(readiness) },
    { name: 'Adjustments', ...adjustmentTile(adjustments) },
    { name: 'Movements', ...movementTile(found) },
    { name: 'Gaps, other findings', ...gapTile(readiness.summary, findings) },
  ];
}
