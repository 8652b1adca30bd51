import { bySubmission, type RegisterEntry, referenceOf } from '../../archive/register.js';
import { compareText } from '../../base/json.js';
import { capitalised, counted, grouped, joined, keyPairs } from '../../base/wording.js';
import type { Diff, DiffChange, DiffPath, DiffSide } from '../../format/generated/types.js';
import { movementText } from '../amounts.js';
import { type Difference, differenceGroups, type TouchedCells, touchedText } from '../diff-differences.js';
import { CHANGE_NAMES, changeRemarks, indicatorText, sideText } from '../diff-wording.js';
import { cellWithKeys, fields, shortened } from '../display.js';
import { noticesView } from '../report/notices-view.js';
import { status, statusFor } from '../statuses.js';
import { link } from './link.js';
import { headingView } from './register-view.js';

type References = Record<'before' | 'after', string>;

const ASPECTS = { runs: 'runs', sql: 'SQL', mapping: 'mapping', adjustment: 'adjustments', taxonomy: 'taxonomy' };
const LOGIC = {
  changed: status('warn', 'Changed'),
  unchanged: status('none', 'Same'),
  unknown: status('warn', 'Unknown'),
};
const MOST_DIFFERENCES = 40;
const MOST_OPEN = 6;
const LINES: Record<string, string> = { '+': 'good', '-': 'bad', '@': 'none' };

function sideView(title: string, side: DiffSide, entry: RegisterEntry) {
  const { name, kind, submitted } = headingView(entry);
  return {
    title,
    fields: fields({
      Entity: side.entity,
      Bundle: `${name} (${kind})`,
      Submitted: submitted,
      'Stated reason': side.stated_reason ?? 'None given',
      'Bundle id': side.bundle_id,
    }),
  };
}

function changeView(change: DiffChange, references: References, shownPaths: ReadonlySet<number | null>) {
  const { cell, keys, difference, path } = change;
  const side = (name: 'before' | 'after') => shortened(sideText(change, name, '\u00a0'), 200);
  const uncompared = joined(change.not_compared.map((aspect) => ASPECTS[aspect]));
  const bundle = change.after_fact ? references.after : references.before;
  return {
    name: cellWithKeys(cell, keys),
    label: change.label,
    question: [cell, ...keyPairs(keys)].join(' --where '),
    href: link('/trace', { bundle, cell, where: keyPairs(keys) }),
    before: side('before'),
    after: side('after'),
    difference: difference === null ? '–' : movementText(difference),
    logic: statusFor(LOGIC, change.logic),
    also: joined(change.also_changed.map((aspect) => ASPECTS[aspect])),
    path: path !== null && shownPaths.has(path) && path + 1,
    remarks: [...changeRemarks(change), ...(uncompared ? [`No evidence to compare: ${uncompared}.`] : [])],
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

export function diffView(diff: Diff, { before, after }: Record<keyof References, RegisterEntry>) {
  const references = { before: referenceOf(before), after: referenceOf(after) };
  const paths = diff.paths.map(pathView).filter(({ rows }) => rows.length > 0);
  const shownPaths = new Set(paths.map(({ number }) => number - 1));
  return {
    sides: [sideView('Before', diff.before, before), sideView('After', diff.after, after)],
    tiles: Object.entries(CHANGE_NAMES)
      .map(([key, name]) => ({
        key,
        name: capitalised(name),
        figure: grouped(diff.counts[key as keyof typeof CHANGE_NAMES]),
      }))
      .filter(({ key, figure }) => key !== 'unmatched' || figure !== '0'),
    notices: noticesView({ gaps: diff.gaps, findings: [] }),
    indicators: diff.filing_indicators.map((indicator) => ({
      name: indicator.template,
      text: indicatorText(indicator),
    })),
    changes: diff.changes.map((change) => changeView(change, references, shownPaths)),
    paths,
    // A letter is about two filings of one entity.
    mayDraft: diff.before.filing_sha256 !== diff.after.filing_sha256 && diff.before.entity === diff.after.entity,
  };
}

function differenceView(difference: Difference) {
  const lines = shortened(difference.lines.join('\n').trimEnd(), 20_000).split('\n');
  return {
    title: difference.title,
    cells: touchedText(difference),
    lines: difference.lines.length > 0 && lines.map((text) => ({ text, style: LINES[text.charAt(0)] ?? 'same' })),
  };
}

/** What differs on the paths of the wanted changes, changes of logic first. */
export function differencesView(diff: Diff, touched: TouchedCells) {
  const groups = differenceGroups(diff, touched).flatMap(({ group, title, differences: all }) => {
    const differences = all.filter(({ cells }) => cells.length > 0);
    if (differences.length === 0) return [];
    const more = differences.length - MOST_DIFFERENCES;
    return {
      title: `${title} (${grouped(differences.length)})`,
      open: group === 'logic' && differences.length <= MOST_OPEN,
      differences: differences.slice(0, MOST_DIFFERENCES).map(differenceView),
      more: more > 0 && `Not shown here: ${counted(more, 'more difference')}. The Excel export has all.`,
    };
  });
  return { logic: touched.logicText(), groups };
}

function byDateAndSubmission(a: RegisterEntry, b: RegisterEntry): number {
  return compareText(a.info.series.referenceDate, b.info.series.referenceDate) || bySubmission(a, b);
}

/** Whether "before" is the later of two filings, so that a rise shows as a fall. */
export function runsBackwards(before: RegisterEntry, after: RegisterEntry): boolean {
  return before.info.filingSha256 !== after.info.filingSha256 && byDateAndSubmission(before, after) > 0;
}

export function bundleOptions(entries: readonly RegisterEntry[], chosen: RegisterEntry | undefined) {
  const all = !chosen || entries.some(({ id }) => id === chosen.id) ? entries : [...entries, chosen];
  return all
    .toSorted(byDateAndSubmission)
    .reverse()
    .map((entry) => ({
      value: referenceOf(entry),
      text: `${headingView(entry).name} (${entry.kind})`,
      selected: entry.id === chosen?.id,
    }));
}
