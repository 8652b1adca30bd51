import { capitalised } from '../../../base/wording.js';
import { type BundleInfo, lineageCaveat } from '../../../format/bundle-info.js';
import { MEMBERS } from '../../../format/members.js';
import { WITHHELD } from '../../../format/withheld.js';
import { type ComparedFiling, isOfOneDate, type StatedReason } from '../../../questions/diff/compared-filings.js';
import { type Both, both } from '../../../questions/diff/table-change.js';
import { clockTime } from '../../display.js';
import { type Citations, citedBundle } from '../citations.js';
import { recordName, submissionDate } from '../filing-names.js';
import type { Point } from '../letter.js';
import { entityText, longDate, reportName } from '../prose.js';
import type { Side } from './compared-figure.js';

const forSigner = (text: string, action: string): Point => ({ owner: null, about: null, text, action });

export async function sidesOf(filings: Both<ComparedFiling>, citations: Citations): Promise<Both<Side>> {
  const isResubmission = isOfOneDate(filings);
  const sideOf = async (filing: ComparedFiling, name: string): Promise<Side> => {
    const cite = citations.from(await citedBundle(filing.bundle, recordName(filing.bundle.info)));
    return { ...filing, name, cite };
  };
  return [
    await sideOf(filings[0], isResubmission ? 'the earlier submission' : 'the earlier report'),
    await sideOf(filings[1], isResubmission ? 'the resubmission' : 'the later report'),
  ];
}

/** The earlier of two submissions for one date is replaced as a matter of course. */
const replacementOf = (sides: Both<Side>, side: Side) =>
  isOfOneDate(sides) && side === sides[0] ? null : side.replacedBy;

/** What whoever signs must know of the two bundles. */
export function filingPoints(sides: Both<Side>): Point[] {
  return sides.flatMap((side) => {
    const { name, series, supplementedBy, bundle } = side;
    const replacement = replacementOf(sides, side);
    const caveat = lineageCaveat(bundle.info);
    const points: [isSo: unknown, text: string, action: string][] = [
      [series.length === 0, `No archive shows whether ${name} has been replaced.`, 'Draft again with --archive.'],
      [replacement, `Version ${replacement?.info.version} has replaced ${name}.`, 'Check which was asked about.'],
      [
        supplementedBy,
        `Version ${supplementedBy?.info.version} adds evidence to ${name}.`,
        'Consider drafting from it.',
      ],
      [bundle.info.submittedAtAssumed, `The date of ${name} was not recorded.`, 'Fill it in.'],
      [caveat, `Of ${name}: ${caveat}`, 'Check what the letter says of the calculation and the sources.'],
    ];
    return points.filter(([isSo]) => isSo).map(([, text, action]) => forSigner(text, action));
  });
}

const dayOf = ({ submittedAt }: BundleInfo): string => submittedAt.slice(0, 10);

/** Which two filings are compared. */
export function filingsView(sides: Both<Side>) {
  const [first, second] = both(sides, ({ bundle }) => bundle.info);
  const isResubmission = isOfOneDate(sides);
  const [earlier, later] = both(sides, (side) => {
    const { info } = side.bundle;
    const replacement = replacementOf(sides, side);
    const date = longDate(info.series.referenceDate);
    // Two submissions of one day are told apart by their time.
    const time = dayOf(first) === dayOf(second) && isResubmission && clockTime(info.submittedAt).slice(11);
    return {
      name: side.name,
      heading: isResubmission ? capitalised(side.name.replace('the ', '')) : date,
      report: reportName(info.series.module),
      date,
      submitted: submissionDate(info),
      time: !info.submittedAtAssumed && time,
      isResubmission: side.isResubmission,
      replaced: replacement && { on: submissionDate(replacement.info) },
      cite: side.cite(MEMBERS.collection),
    };
  });
  const otherReport = earlier.report !== later.report;
  return { isResubmission, entity: entityText(second.series.entity), earlier, later, otherReport };
}

/** The bank's own words. They are quoted apart from the evidence, and not at all if they give away another cell. */
export async function reasonsView(
  reasons: readonly StatedReason[],
  screen: (text: string) => Promise<string>,
  { citations, points }: { citations: Citations; points: Point[] },
) {
  const views = [];
  for (const { bundle, text } of reasons) {
    const shown = text && (await screen(text));
    const cite = citations.from(await citedBundle(bundle, recordName(bundle.info)));
    const recorded = `The reason recorded with version ${bundle.info.version}`;
    if (shown === WITHHELD)
      points.push(
        forSigner(`${recorded} quotes another cell, and is left out: “${text}”`, 'Give the reason in other words.'),
      );
    else if (shown)
      points.push(
        forSigner(
          `${recorded} is about the whole report, and nothing checks it.`,
          'Confirm that it is true of the figures in the letter.',
        ),
      );
    views.push({
      submitted: submissionDate(bundle.info),
      text: shown === WITHHELD ? null : shown,
      isWithheld: shown === WITHHELD,
      cite: cite(MEMBERS.summary),
    });
  }
  return views;
}
