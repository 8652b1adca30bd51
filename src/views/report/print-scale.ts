import { joined, type OptionalText } from '../../base/wording.js';
import type { Field } from '../display.js';
import type { noticesView } from './notices-view.js';
import type { traceView } from './trace-view.js';

/** In percent. Each has a class in templates/styles/print.css. Below the last, print would not be legible. */
const SCALES = [100, 92, 85];
// An A4 page at full size, less the headings and margins that every answer has.
const PAGE_LINES = 86;
const LINE_CHARACTERS = 140;
const FIXED_LINES = 23;
/** In pages. The estimate errs on the long side, so the last resort gets the benefit of the doubt. */
const LAST_RESORT = 1.06;

interface Printed {
  figure?: { filed: Field[]; mart: Field[]; messages: unknown[] };
  notices: ReturnType<typeof noticesView>;
  trace: ReturnType<typeof traceView>;
}

const sum = <T>(items: readonly T[], size: (item: T) => number): number =>
  items.reduce((all, item) => all + size(item), 0);

function linesAt(scale: number, abridged: boolean, { figure, notices, trace }: Printed): number {
  const { definition, lineage, checks, controls, signOff } = trace;
  /** The lines that a row's texts take in a share of the page's width, with the row's padding. */
  const lines = (share: number, ...texts: OptionalText[]): number => {
    const parts = joined(texts, ' ').split('\n');
    return 0.3 + sum(parts, ({ length }) => Math.ceil((length * scale) / (LINE_CHARACTERS * share)));
  };
  const card = (fields: Field[]) => sum(fields, ({ text }) => lines(0.38, text));
  const top = figure ? Math.max(card(figure.filed), card(figure.mart)) + 2 * figure.messages.length : 10;
  const remarks = sum(
    notices,
    ({ cases, remedy }) => 2.5 + lines(1, remedy) + sum(cases, (one) => lines(1, one.subject, one.message, one.remedy)),
  );
  const defined = definition ? lines(1, definition.text) + definition.fields.length + 2 : 0;
  // Without the drawing beside it, the table of steps is half as wide again.
  const width = abridged ? 1.5 : 1;
  const steps = sum(lineage.tables, (table) => {
    const rows = sum(
      table.steps.filter(({ plain }) => !(abridged && plain)),
      (step) =>
        Math.max(lines(0.25 * width, step.transform, ...step.filters), lines(0.22 * width, step.inputs.join('\n'))),
    );
    return (
      lines(0.7 * width, table.table, table.how) + rows + sum(table.filters, (filter) => lines(0.4 * width, filter))
    );
  });
  const routine = [
    ...[checks.uncovered, ...(controls?.summary ?? [])],
    ...(controls?.owners ?? []).map(({ text }) => `${text} and who that is`),
  ];
  const narrow = [
    ...(abridged ? [] : routine),
    ...checks.rows
      .filter(({ passed }) => !(abridged && passed))
      .map(({ name, detail, waiver }) => `${name} ${detail} ${waiver} and its outcome`),
    ...[checks.statement, signOff.receipt],
    ...signOff.approvals.map(({ text }) => `${text} and who that is`),
    ...lineage.sources.map(({ name, role, origin }) => `${name} ${role} ${origin}`),
    ...lineage.runs.map((run) => Object.values(run).join(' · ')),
    ...(lineage.log?.stages ?? []).map((stage) => Object.values(stage).join(' · ')),
    lineage.log?.notLogged ?? '',
  ];
  const drawing = abridged ? 0 : Math.min((lineage.graph?.height ?? 0) / 13, 23);
  const path = lineage.graph?.wide ? steps + drawing : Math.max(steps, drawing);
  return FIXED_LINES + top + remarks + defined + path + sum(narrow, (text) => lines(0.3, text)) / 3;
}

/**
 * The classes with which an answer fits one page, by an estimate, since CSS cannot measure. It is set smaller, and then
 * abridged. One that is too long even so prints in full, on several pages.
 */
export function printScale(view: Printed): string {
  for (const abridged of [false, true]) {
    const pagesAt = (percent: number) => (linesAt(percent / 100, abridged, view) * percent) / 100 / PAGE_LINES;
    const fitting = SCALES.find(
      (percent) => pagesAt(percent) <= (abridged && percent === SCALES.at(-1) ? LAST_RESORT : 1),
    );
    if (fitting) return joined([`fit-${fitting}`, abridged && 'abridged'], ' ');
  }
  return 'fit-100';
}
