import { distinct } from '../../base/collections.js';
import { joined } from '../../base/wording.js';
import type { StoredFact } from '../../format/answer-reader.js';
import { detailOf } from '../../format/answer-reader.js';
import { amountParts } from '../amounts.js';
import { shortened } from '../display.js';
import type { Line } from './axis.js';
import { columnHeadings, type Grid } from './grid.js';
import { MARK_LEGEND, type MarkedEvidence, marksOf, marksText } from './marks.js';

const DEEPEST_INDENT = 7;
const MOST_TEXT = 120;

/** What a page knows of its facts beyond what they hold themselves. */
export interface FactContext {
  linkOf(fact: StoredFact): string;
  traceOf(fact: StoredFact): MarkedEvidence['trace'];
  /** The fact from which the reader came. */
  chosen?: StoredFact | undefined;
}

/** The findings on the figure itself, as against those on its path. */
export const findingsOn = ({ kind, detail }: StoredFact) => [...kind.detail.findings, ...(detail?.findings ?? [])];

/** For `partials/marks`. */
export function marksView(fact: StoredFact, trace: MarkedEvidence['trace']) {
  const marks = marksOf({ detail: detailOf(fact), trace });
  return { marks, text: marksText(marks) };
}

function figureView(fact: StoredFact, currency: string | undefined, context: FactContext) {
  const { value, unit } = amountParts(fact.value, fact.kind);
  return {
    link: context.linkOf(fact),
    value: shortened(value, MOST_TEXT) || '(empty)',
    unit: unit !== currency && unit,
    marks: marksView(fact, context.traceOf(fact)),
    adverse: findingsOn(fact).length > 0,
    adjusted: detailOf(fact).adjustments.entries.length > 0,
    chosen: fact === context.chosen,
  };
}

const keysOf = ({ keys }: Line): string =>
  shortened(
    joined(
      keys.map(({ text }) => text),
      ' · ',
    ),
    3 * MOST_TEXT,
  );

/** For `partials/grid`. A currency that all the amounts share is named once. */
export function gridView({ columns, rows }: Grid<StoredFact>, context: FactContext) {
  const units = distinct(rows.flatMap(({ cells }) => cells.flat().map(({ kind }) => kind.unit)));
  const currencies = units.filter((unit) => unit !== null && unit !== 'pure');
  const currency = (currencies.length === 1 && currencies[0]) || undefined;
  const tiers = columnHeadings(columns).map((tier) =>
    tier.map(({ label, columns: across, tiers: down, line }) => ({
      label: line ? joined([label, keysOf(line)], ' · ') || (line.code ? '' : 'Value') : label,
      code: line?.code ?? null,
      over: !line,
      across,
      down,
    })),
  );
  const keyNames = distinct(rows.flatMap(({ line }) => line.keys.map(({ name }) => name)));
  return {
    corner: joined(keyNames, ' · ') || 'Row',
    tiers,
    depth: tiers.length,
    width: columns.length,
    narrow: columns.length <= 3,
    rows: rows.map(({ line, cells }) => ({
      code: line.code,
      label: joined([line.label, keysOf(line)], ' · ') || (line.code ? '' : 'Without keys'),
      indent: Math.min(line.path.length, DEEPEST_INDENT),
      heading: line.abstract,
      cells: cells.map((facts) => facts.map((fact) => figureView(fact, currency, context))),
    })),
    currency: currency ?? null,
    legend: MARK_LEGEND,
  };
}
