import { joined, type OptionalText } from '../../base/wording.js';
import { blockRows } from '../sections/block-rows.js';
import type { Block } from '../sections/section.js';
import type { WordedPart } from '../sections/sections.js';
import type { lineageView } from './lineage-view.js';
import type { noticesView } from './notices-view.js';

/** In percent. Each has a class in templates/styles/print.css. Below the last, print would not be legible. */
const SCALES = [100, 92, 85];
// An A4 page at full size, less the headings and margins that every answer has.
const PAGE_LINES = 86;
const LINE_CHARACTERS = 140;
const FIXED_LINES = 11;
/** The heading of a part, and the line that cites its files. */
const FRAME_LINES = 2.5;
/** In pages. The estimate errs on the long side, so the last resort gets the benefit of the doubt. */
const LAST_RESORT = 1.06;

interface Printed {
  parts: readonly WordedPart[];
  notices: ReturnType<typeof noticesView>;
  chains: ReturnType<typeof lineageView>[];
}

const sum = <T>(items: readonly T[], size: (item: T) => number): number =>
  items.reduce((all, item) => all + size(item), 0);

/** The lines that a row's texts take in a share of the page's width, with the row's padding. */
type RowLines = (share: number, ...texts: OptionalText[]) => number;

function chainLines({ graph, tables }: Printed['chains'][number], lines: RowLines, abridged: boolean): number {
  // Without the drawing beside it, the table of steps is half as wide again.
  const width = abridged ? 1.5 : 1;
  const steps = sum(tables, (table) => {
    const rows = sum(
      table.steps.filter(({ plain }) => !(abridged && plain)),
      (step) =>
        Math.max(lines(0.25 * width, step.transform, ...step.filters), lines(0.22 * width, step.inputs.join('\n'))),
    );
    const filters = sum(table.filters, (filter) => lines(0.4 * width, filter));
    return lines(0.7 * width, table.table, table.how) + rows + filters;
  });
  const drawing = abridged ? 0 : Math.min((graph?.height ?? 0) / 13, 23);
  return graph?.wide ? steps + drawing : Math.max(steps, drawing);
}

function printedRows(block: Block, abridged: boolean): string[][] {
  if (block.type === 'chain' || (abridged && block.type === 'text' && block.routine)) return [];
  if (block.type !== 'list') return blockRows(block);
  return blockRows({ ...block, items: block.items.filter(({ routine }) => !(abridged && routine)) });
}

function linesAt(scale: number, abridged: boolean, { parts, notices, chains }: Printed): number {
  const lines: RowLines = (share, ...texts) =>
    0.3 + sum(joined(texts, ' ').split('\n'), ({ length }) => Math.ceil((length * scale) / (LINE_CHARACTERS * share)));
  const heights = (width: WordedPart['width'], share: number): number[] =>
    parts
      .filter((part) => part.width === width && !(abridged && part.routine))
      .map(({ blocks }) => blocks.flatMap((block) => printedRows(block, abridged)))
      .map((rows) => FRAME_LINES + sum(rows, (row) => lines(share, ...row)));
  const cards = heights('card', 0.45);
  // Cards stand two abreast. A page without them has a table of its facts instead.
  const top = cards.length > 0 ? Math.max(...cards) * Math.ceil(cards.length / 2) : 13;
  const remarks = sum(
    notices,
    ({ cases, remedy }) => 2.5 + lines(1, remedy) + sum(cases, (one) => lines(1, one.subject, one.message, one.remedy)),
  );
  const full = sum(heights('full', 1), Number) + sum(chains, (chain) => chainLines(chain, lines, abridged));
  return FIXED_LINES + top + remarks + full + sum(heights(undefined, 0.3), Number) / 3;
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
