import { type RegisterEntry, referenceOf } from '../../archive/register.js';
import { capitalised, counted, grouped, keyPairs, keysText, words } from '../../base/wording.js';
import type { ApiCell, ApiFact, BundleSummary } from '../../format/generated/types.js';
import { amountParts, type Measure } from '../amounts.js';
import { clockTime, fields, shortened } from '../display.js';
import { noticesView } from '../report/notices-view.js';
import { locationText } from '../sections/figure.js';
import { evidenceState, lineageStatus, NOT_MAPPED } from '../statuses.js';
import { link } from './link.js';

function shortAmount(fact: Measure & { value: string | null }) {
  const { value, unit } = amountParts(fact.value, fact);
  return { value: shortened(value, 200), unit };
}

export function factRow(bundle: string, fact: ApiFact) {
  const { cell, keys, label, location } = fact;
  // The line tells duplicates apart.
  const where = keyPairs({ line: String(location.line), ...keys });
  return {
    cell,
    keys: keysText(keys),
    label,
    ...shortAmount(fact),
    location: locationText(location),
    href: link('/trace', { bundle, cell, where }),
  };
}

export function cellRow(bundle: string, { cell, label, facts, fact, mapped, lineage_status }: ApiCell) {
  return {
    cell,
    label,
    href: link(fact ? '/trace' : '/facts', { bundle, cell }),
    single: fact !== null,
    ...(fact ? shortAmount(fact) : { value: counted(facts, 'fact'), unit: null }),
    lineage: mapped || lineage_status !== 'none' ? lineageStatus(lineage_status) : NOT_MAPPED,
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

/** What a bundle's page says of the bundle as a whole. */
export function bundleView(entry: RegisterEntry, summary: BundleSummary) {
  return {
    reason: summary.reason,
    downloadHref: link('/download', { bundle: referenceOf(entry) }),
    compareHref: link('/diff', { after: referenceOf(entry) }),
    tiles: tiles(summary),
    notices: noticesView(summary),
    evidence: summary.evidence.map((one) => ({ name: capitalised(words(one.kind)), state: evidenceState(one) })),
    identity: fields({
      'Bundle id': entry.id,
      Submission: entry.info.submissionId,
      Filing: summary.filing.name,
      'Filing SHA-256': summary.filing.sha256,
      'Entry point': summary.filing.entry_point,
      'Sealed (own clock)': clockTime(entry.info.sealedAt),
      'Key inside it': entry.info.keyFingerprint,
    }),
  };
}
