import { remembered } from '../../base/collections.js';
import type { Store } from '../../base/storage-ports.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import type { BundleSummary, DiffChange, MovementComparison, MovementReason } from '../../format/generated/types.js';
import { type Gap, gap } from '../../format/notices.js';
import type { CheckedSource } from '../../format/stored-answers.js';
import { compareFilings, sideOf } from '../diff/diff.js';
import { describeBundle } from '../trace/trace.js';
import { Largest } from './largest.js';
import { judgeMovement } from './movement-reason.js';

/** The bundle to compare with. Its archive, if there is one, tells whether it is the current version. */
export interface Baseline {
  bundle: OpenBundle;
  archive?: Store | undefined;
}

export interface Movements {
  movements: DiffChange[];
  comparison: MovementComparison;
}

/** What most often shows a mistake comes first. */
const REASONS: MovementReason[] = [
  'scale',
  'sign',
  'vanished',
  'new',
  'doubled_or_halved',
  'amount',
  'ratio',
  'not_comparable',
];
const ROOM = { main: 10, other: 3 };

async function baselineGaps({ bundle, archive }: Baseline, draft: BundleSummary): Promise<Gap[]> {
  const { version, reference_date: date, current } = await describeBundle(bundle, archive);
  const remedy = 'Check that this is the bundle you meant.';
  const gaps: Gap[] = [];
  if (current === false) {
    const message = `Version ${version}, with which the filing is compared, is not the current version for ${date}.`;
    gaps.push(gap('AGAINST_NOT_CURRENT', `version ${version}`, message, remedy));
  }
  if (date > draft.reference_date) {
    const message = `The filing is for ${draft.reference_date}, but is compared with a later one, for ${date}.`;
    gaps.push(gap('AGAINST_LATER_DATE', date, message, remedy));
  }
  return gaps;
}

/** A possible error of scale comes first. The others follow by size, unit by unit, with ratios and counts last. */
function inOrder(changes: readonly DiffChange[]): DiffChange[] {
  const judged = changes.flatMap((change) => {
    const judgement = judgeMovement(change);
    return judgement ? { change, ...judgement } : [];
  });
  type Judged = (typeof judged)[number];
  const units = [...judged.filter(({ reason }) => reason === 'amount'), ...judged].map(({ unit }) => unit);
  const isPure = ({ unit }: Judged): number => Number(unit === 'pure' || unit === 'count');
  const sorted = judged.sort(
    (a, b) =>
      Number(b.reason === 'scale') - Number(a.reason === 'scale') ||
      isPure(a) - isPure(b) ||
      units.indexOf(a.unit) - units.indexOf(b.unit) ||
      b.size - a.size,
  );
  return sorted.map(({ change }) => change);
}

/** The largest movements from a sealed bundle to a filing that is built but not sealed. All the others are counted. */
export async function largestMovements(baseline: Baseline, draft: CheckedSource): Promise<Movements> {
  const { summaries, changes, rest } = await compareFilings([baseline.bundle, draft]);
  const byReason = new Map<MovementReason, Largest<DiffChange>>();
  for await (const change of changes) {
    const judged = judgeMovement(change);
    if (judged) remembered(byReason, judged.reason, () => new Largest(ROOM)).add(change, judged);
  }
  const groups = REASONS.flatMap((reason) => {
    const largest = byReason.get(reason);
    return largest ? { reason, count: largest.count, listed: largest.list() } : [];
  });
  const movements = inOrder(groups.flatMap(({ listed }) => listed));
  const { counts, filing_indicators, gaps, ...logic } = rest();
  const paths = logic.paths.filter(({ id }) => movements.some(({ path }) => path === id));
  return {
    movements,
    comparison: {
      before: sideOf(baseline.bundle, summaries[0]),
      same_filing: summaries[0].filing.sha256 === summaries[1].filing.sha256,
      counts,
      groups: groups.map(({ listed, ...group }) => ({
        ...group,
        positions: listed.map((change) => movements.indexOf(change)),
      })),
      paths,
      sql: logic.sql.filter(({ id }) => paths.some(({ sql }) => sql.includes(id))),
      filing_indicators,
      gaps: [...(await baselineGaps(baseline, summaries[1])), ...gaps],
    },
  };
}
