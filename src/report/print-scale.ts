import type { Field } from './display.js';
import type { noticesView } from './notices-view.js';
import type { traceView } from './trace-view.js';

/** In percent. Each has a class in templates/styles/print.css. Below the last, print would not be legible. */
const SCALES = [100, 92, 85, 78, 72, 66];
// An A4 page at full size, less the headings and margins that every answer has.
const PAGE_LINES = 86;
const LINE_CHARACTERS = 140;
const FIXED_LINES = 23;

interface Printed {
  figure?: { filed: Field[]; mart: Field[]; messages: unknown[] };
  notices: ReturnType<typeof noticesView>;
  trace: ReturnType<typeof traceView>;
}

const sum = <T>(items: readonly T[], size: (item: T) => number): number =>
  items.reduce((all, item) => all + size(item), 0);

function linesAt(scale: number, { figure, notices, trace }: Printed): number {
  const { definition, lineage, checks, controls, signOff } = trace;
  /** The lines that a row's texts take in a share of the page's width, with the row's padding. */
  const lines = (share: number, ...texts: (string | false | null | undefined)[]): number => {
    const parts = texts.filter(Boolean).join(' ').split('\n');
    return 0.3 + sum(parts, ({ length }) => Math.ceil((length * scale) / (LINE_CHARACTERS * share)));
  };
  const card = (fields: Field[]) => sum(fields, ({ text }) => lines(0.38, text));
  const top = figure ? Math.max(card(figure.filed), card(figure.mart)) + 2 * figure.messages.length : 10;
  const remarks = sum(
    notices,
    ({ cases, remedy }) => 2.5 + lines(1, remedy) + sum(cases, (one) => lines(1, one.subject, one.message, one.remedy)),
  );
  const defined = definition ? lines(1, definition.text) + definition.fields.length + 2 : 0;
  const steps = sum(lineage.tables, (table) => {
    const rows = sum(table.steps, (step) =>
      Math.max(lines(0.25, step.transform, ...step.filters), lines(0.22, step.inputs.join('\n'))),
    );
    return lines(0.7, table.table, table.how) + rows + sum(table.filters, (filter) => lines(0.4, filter));
  });
  const narrow = [
    ...checks.rows.map(({ name, detail, waiver }) => `${name} ${detail} ${waiver} and its outcome`),
    ...[checks.statement, checks.uncovered, signOff.receipt, ...(controls?.summary ?? [])],
    ...[...(controls?.owners ?? []), ...signOff.approvals].map(({ text }) => `${text} and who that is`),
    ...lineage.sources.map(({ name, role, origin }) => `${name} ${role} ${origin}`),
    ...lineage.runs.map((run) => Object.values(run).join(' · ')),
    ...(lineage.log?.stages ?? []).map((stage) => Object.values(stage).join(' · ')),
    lineage.log?.notLogged ?? '',
  ];
  const drawing = Math.min((lineage.graph?.height ?? 0) / 13, 23);
  const path = lineage.graph?.wide ? steps + drawing : Math.max(steps, drawing);
  return FIXED_LINES + top + remarks + defined + path + sum(narrow, (text) => lines(0.3, text)) / 3;
}

/** The class of the largest scale at which an answer fits one page, by an estimate, since CSS cannot measure. */
export function printScale(view: Printed): string {
  const pagesAt = (percent: number) => (linesAt(percent / 100, view) * percent) / 100 / PAGE_LINES;
  // The estimate errs on the long side, so the smallest scale gets the benefit of the doubt.
  const fitting = SCALES.find((percent) => pagesAt(percent) <= (percent === SCALES.at(-1) ? 1.15 : 1));
  return `fit-${fitting ?? 100}`;
}
