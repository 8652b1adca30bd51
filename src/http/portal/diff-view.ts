import type { Diff, DiffChange, DiffFact, DiffPath, DiffSide } from '../../model/generated/types.js';
import { columnName } from '../../model/lineage-wording.js';
import { counted, grouped, joined, keyPairs, keysText } from '../../model/wording.js';
import { fields, shortened } from '../../report/display.js';
import { noticesView } from '../../report/notices-view.js';
import { adjustmentText } from '../../report/response-view.js';
import { ADJUSTMENTS, status } from '../../report/statuses.js';
import { valueText } from './bundle-page.js';
import { link } from './page.js';

type References = Record<'before' | 'after', string>;

const ASPECTS = { runs: 'runs', sql: 'SQL', mapping: 'mapping', adjustment: 'adjustments', taxonomy: 'taxonomy' };
const COUNTS = {
  changed: 'Changed',
  added: 'Added',
  removed: 'Removed',
  same_value: 'Same value, other basis',
  unmatched: 'Not matched',
  unchanged: 'Same value, not listed',
} as const;
const LOGIC = {
  changed: status('warn', 'Changed'),
  unchanged: status('none', 'Same'),
  unknown: status('warn', 'Unknown'),
};
const LINES: Record<string, string> = { '+': 'good', '-': 'bad', '@': 'none' };

function sideView(title: string, side: DiffSide) {
  return {
    title,
    fields: fields({
      Entity: side.entity,
      Bundle: `${side.module} ${side.reference_date}, version ${side.version} (${side.kind})`,
      'Stated reason': side.stated_reason ?? 'None given',
      'Bundle id': side.bundle_id,
    }),
  };
}

function remarksOf({ change, redefined, also_changed, not_compared, before_fact, after_fact }: DiffChange): string[] {
  const both = (describe: (fact: DiffFact) => string) =>
    `${before_fact ? describe(before_fact) : 'no fact'} → ${after_fact ? describe(after_fact) : 'no fact'}`;
  const mart = ({ mart }: DiffFact) => (mart ? `${columnName(mart)} × ${mart.scale}` : 'unmapped');
  const adjusted = ({ adjustments }: DiffFact) =>
    adjustments.entries.map(adjustmentText).join('; ') || ADJUSTMENTS[adjustments.status];
  return [
    redefined && 'The cell was redefined, so the values are not comparable.',
    change === 'unmatched' && 'The other bundle may hold it too, but lacks the taxonomy to say.',
    also_changed.includes('mapping') && `Mapping: ${both(mart)}`,
    also_changed.includes('adjustment') && `Adjustments: ${both(adjusted)}`,
    not_compared.length > 0 && `No evidence to compare: ${joined(not_compared.map((aspect) => ASPECTS[aspect]))}.`,
  ].filter((remark) => remark !== false);
}

function changeView(change: DiffChange, references: References, shownPaths: ReadonlySet<number | null>) {
  const { cell, keys, difference, path } = change;
  const absent = change.change === 'unmatched' ? 'not known' : 'not filed';
  const side = (value: string | null, fact: DiffFact | null) =>
    fact ? joined([valueText({ value, unit: fact.unit }), fact.unit], '\u00a0') : absent;
  const bundle = change.after_fact ? references.after : references.before;
  return {
    name: joined([cell, keysText(keys)], ' · '),
    label: change.label,
    href: link('/trace', { bundle, cell, where: keyPairs(keys) }),
    before: side(change.before, change.before_fact),
    after: side(change.after, change.after_fact),
    difference: difference === null ? '–' : grouped(difference),
    logic: LOGIC[change.logic],
    also: joined(change.also_changed.map((aspect) => ASPECTS[aspect])),
    path: path !== null && shownPaths.has(path) && path + 1,
    remarks: remarksOf(change),
  };
}

function pathView({ id, runs, steps, source_files: files, before_member, after_member }: DiffPath) {
  const row = (name: string, before: string | null, after: string | null) => ({
    name,
    before: shortened(before || 'none', 2000),
    after: shortened(after || 'none', 2000),
  });
  const parts = { step: steps, 'source file': files, job: runs };
  return {
    number: id + 1,
    summary: joined(Object.entries(parts).map(([name, list]) => list.length > 0 && counted(list.length, name))),
    rows: [
      ...steps.map((step) => row(joined([step.table, step.column], '.'), step.before, step.after)),
      ...files.map((file) => row(`SHA-256 of ${file.location}`, joined(file.before), joined(file.after))),
      ...runs.map((run) => row(`Run of ${run.job}`, joined(run.before), joined(run.after))),
    ],
    members: `${before_member} before, ${after_member} after`,
  };
}

export function diffView(diff: Diff, references: References) {
  const paths = diff.paths.map(pathView).filter(({ rows }) => rows.length > 0);
  const shownPaths = new Set(paths.map(({ number }) => number - 1));
  const indicator = (filed: boolean | null) => (filed === null ? 'absent' : filed ? 'filed' : 'not filed');
  return {
    sides: [sideView('Before', diff.before), sideView('After', diff.after)],
    tiles: Object.entries(COUNTS)
      .map(([key, name]) => ({ key, name, figure: grouped(diff.counts[key as keyof typeof COUNTS]) }))
      .filter(({ key, figure }) => key !== 'unmatched' || figure !== '0'),
    notices: noticesView({ gaps: diff.gaps, findings: [] }),
    indicators: diff.filing_indicators.map(({ template, before, after }) => ({
      name: template,
      text: `${indicator(before)} → ${indicator(after)}`,
    })),
    changes: diff.changes.map((change) => changeView(change, references, shownPaths)),
    sql: diff.sql.map(({ table, diff: text }) => ({
      table,
      lines: shortened(text.trimEnd(), 50_000)
        .split('\n')
        .map((line) => ({ text: line, kind: LINES[line.charAt(0)] ?? 'same' })),
    })),
    paths,
  };
}
