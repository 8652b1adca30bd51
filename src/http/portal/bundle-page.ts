import { listSeries } from '../../archive/register.js';
import { capitalised, counted, grouped, words } from '../../base/wording.js';
import type { ApiCell, BundleSummary, EvidenceState } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { clockTime, fields } from '../../views/display.js';
import { noticesView } from '../../views/report/notices-view.js';
import { LINEAGE, NOT_MAPPED, type Status, status } from '../../views/statuses.js';
import { cellPage } from '../answers/cells.js';
import type { Route } from '../route.js';
import { headingView, link, page, pagerView, valueText } from './page.js';
import { versionRow } from './register-page.js';

const CELLS_A_PAGE = 100;
const STATES: Record<EvidenceState['state'], Status> = {
  supplied: status('good', 'Supplied'),
  partly_supplied: status('warn', 'Partly supplied'),
  unavailable: status('warn', 'Unavailable'),
  not_supplied: status('none', 'Not supplied'),
};

function cellRow(bundle: string, { cell, label, facts, fact, mapped, lineage_status }: ApiCell) {
  return {
    cell,
    label,
    href: link(fact ? '/trace' : '/facts', { bundle, cell }),
    single: fact !== null,
    value: fact ? valueText(fact) : counted(facts, 'fact'),
    unit: fact?.unit ?? null,
    lineage: mapped || lineage_status !== 'none' ? LINEAGE[lineage_status] : NOT_MAPPED,
  };
}

function tiles({ findings, gaps, coverage, facts }: BundleSummary) {
  const { cells, cells_traced: traced } = coverage;
  return [
    {
      figure: grouped(findings.length),
      name: findings.length === 1 ? 'Finding' : 'Findings',
      text: 'Adverse evidence',
      tone: findings.length ? 'bad' : 'none',
    },
    {
      figure: grouped(gaps.length),
      name: gaps.length === 1 ? 'Gap' : 'Gaps',
      text: 'Missing evidence',
      tone: gaps.length ? 'warn' : 'none',
    },
    {
      figure: `${grouped(traced)} of ${grouped(cells)}`,
      name: 'Cells traced',
      text: 'By column, to origins',
      tone: cells > 0 && traced === cells ? 'good' : 'warn',
    },
    { figure: grouped(facts), name: 'Facts', text: 'As filed', tone: 'none' },
  ];
}

export const BUNDLE_PAGE: Route = {
  path: '/bundle',
  required: ['bundle'],
  optional: ['search', 'cursor'],
  async answer({ archive, given, open, person }) {
    const { entry, bundle } = await open(given.one('bundle'));
    const heading = headingView(entry);
    const search = given.maybe('search') ?? '';
    const { reference } = heading;
    const summary = await new StoredAnswers(bundle).document(MEMBERS.summary, 'summary');
    const cells = await cellPage(bundle, search, { cursor: given.maybe('cursor'), limit: CELLS_A_PAGE });
    const versions = await listSeries(archive, entry.info.series, [entry]);
    const part =
      cells.items.length < cells.total ? `${cells.start + 1} to ${cells.start + cells.items.length} of ` : '';
    return page(
      'bundle',
      { title: heading.name, person },
      {
        heading,
        search,
        reason: summary.reason,
        downloadHref: link('/download', { bundle: reference }),
        compareHref: link('/diff', { after: reference }),
        tiles: tiles(summary),
        notices: noticesView(summary),
        shown: part + counted(cells.total, 'cell'),
        cells: cells.items.map((cell) => cellRow(reference, cell)),
        pager: pagerView(given, cells.next, '/bundle', { bundle: reference, search }, '#cells'),
        versions: versions.toReversed().map(versionRow),
        evidence: summary.evidence.map(({ kind, state }) => ({ name: capitalised(words(kind)), state: STATES[state] })),
        identity: fields({
          'Bundle id': entry.id,
          Submission: entry.info.submissionId,
          Filing: summary.filing.name,
          'Filing SHA-256': summary.filing.sha256,
          'Entry point': summary.filing.entry_point,
          'Sealed (own clock)': clockTime(entry.info.sealedAt),
          'Key inside it': entry.info.keyFingerprint,
        }),
      },
    );
  },
};
