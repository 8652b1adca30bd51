import { counted, joined } from '../../base/wording.js';
import type {
  AuditorResponse,
  DemoResult,
  Diff,
  DiffChange,
  PackageResult,
  RowsResult,
} from '../../format/generated/types.js';
import { moduleText } from '../../format/module-names.js';
import { caseCount } from '../../format/notice-weights.js';
import { movementText } from '../amounts.js';
import { sideText } from '../diff-wording.js';
import { briefParts } from '../sections/sections.js';
import { briefPartLines } from './brief-response.js';
import { clipped, columnLines, indented } from './layout.js';
import { verificationLines } from './verification.js';

const COLUMNS = 120;
/** The parts of the answer that the demo shows, by the start of their titles, and how many lines of each. */
const SHOWN_PARTS = { Filed: 1, 'In the mart': 1, Recomputed: 1, Reconciliations: 5, Lineage: 6, Checks: 3 };

/** What a command would print, cut to the width of the screen. */
const output = (lines: string[]): string[] => indented(lines).map((line) => clipped(line, COLUMNS - 1));

/** A path as it must be typed into a shell. */
const typed = (path: string): string => (/^[\w./\\:-]+$/.test(path) ? path : `"${path}"`);

function bundleRow({ module, reference_date, version, kind, status, coverage, findings }: PackageResult): string[] {
  const traced = `${coverage.cells_traced} of ${counted(coverage.cells, 'cell')} traced`;
  const found = counted(caseCount(findings), 'finding');
  return [moduleText(module), reference_date, `version ${version}`, kind, status, traced, found];
}

function answerLines({ answer }: AuditorResponse): string[] {
  const { parts } = briefParts(answer);
  return Object.entries(SHOWN_PARTS).flatMap(([start, most]) =>
    parts.filter(({ title }) => title.startsWith(start)).flatMap((part) => briefPartLines(part).slice(0, most)),
  );
}

function sourceRowLines(result: RowsResult | undefined): string[] {
  const rows = result?.tables[0]?.rows;
  if (!rows) return ['The figure was not recomputed, so its rows cannot be listed.'];
  const shares = rows.map(({ key, contribution }) => `${Object.values(key)} ${movementText(contribution ?? '0')}`);
  return [joined(shares)];
}

function changeRow(change: DiffChange): string[] {
  const values = `${sideText(change, 'before')} → ${sideText(change, 'after')}`;
  return [change.cell, change.label ?? '', values, `logic ${change.logic}`];
}

/** One screen. `near` shortens a path. */
export function demoLines(
  demo: DemoResult,
  diff: Pick<Diff, 'changes' | 'gaps'>,
  near: (path: string) => string,
): string[] {
  const { bundle, answer } = demo.trace;
  const cell = `"${answer.xbrl_fact.cell}"`;
  const path = (file: string): string => typed(near(file));
  return [
    "1. package: a fictional bank's filings, each with its evidence. Complete means that no gap was recorded.",
    ...output(columnLines(demo.bundles.map(bundleRow))),
    '',
    `2. verify: version ${bundle.version}, the corrected own funds of ${bundle.reference_date}`,
    ...output(verificationLines(demo.verification).filter((line) => !/^(Claims|Bundle id)/.test(line))),
    '',
    `3. trace ${cell}: ${answer.xbrl_fact.label} (only part of the answer)`,
    ...output(answerLines(demo.trace)),
    '',
    '4. rows: what each source row adds to that figure',
    ...output(sourceRowLines(demo.rows)),
    '',
    '5. diff: what the correction changed',
    ...output(columnLines(diff.changes.map(changeRow))),
    ...output(diff.gaps.map(({ message }) => `Gap: ${message}`)),
    '',
    'Open next',
    ...indented(
      columnLines([
        ["The bundle's report", near(demo.report)],
        ['A draft reply to the supervisor', near(demo.letter)],
        ['The portal', `corep-evidence serve --archive ${path(demo.archive)}`],
      ]),
    ),
  ];
}
