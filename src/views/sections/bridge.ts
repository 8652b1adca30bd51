import { distinct } from '../../base/collections.js';
import { add, multiply, subtract, toDecimal } from '../../base/decimal.js';
import { counted, grouped, joined } from '../../base/wording.js';
import { stepFinder } from '../../format/chain.js';
import type { Bridge, CellAnswer, MartSource } from '../../format/generated/types.js';
import { movementText } from '../amounts.js';
import { type Bar, type Section, sentence } from './section.js';

/** A level that the amount has reached, or a step from one level to the next. */
interface Line {
  name: string;
  rows?: number;
  level?: string | null;
  step?: string | null;
}

/** How the lines that name a table or a condition are worded. */
export interface BridgeWords {
  source(bridge: Bridge): string;
  leftOut(step: Bridge['left_out'][number]): string;
  recomputed(mart: MartSource): string;
}

const IN_FULL: BridgeWords = {
  source: ({ table, column }) => joined([table, column], ': '),
  leftOut: ({ step, reason }) => `Left out by ${step}, which needs ${reason}`,
  recomputed: ({ table, column }) => `Recomputed: ${table}.${column}`,
};

const BAR_CHARACTERS = 12;
const OTHER_TABLES = 'Other tables, and the rounding of totals';
const NOT_SEALED =
  'Some totals are not sealed, since they could give away single rows. `rows` gives them from the annex.';

const unlessZero = (name: string, step: string): Line[] => (step === '0' ? [] : [{ name, step }]);

function countedLine(bridge: Bridge, value: string): Line {
  const line = { name: 'Rows that count', rows: bridge.counted_rows };
  if (bridge.rest === null) return line;
  if (bridge.calculation === null)
    return { ...line, name: 'What the rows that count add', level: subtract(value, bridge.rest) };
  if (bridge.calculation === '0') return line;
  const hasUntotalled = bridge.left_out.some(({ total }) => total === null);
  const name = `${line.name}: effect of weights, signs and other calculation`;
  return {
    ...line,
    name: hasUntotalled ? `${name}, and of leaving out the rows above` : name,
    step: bridge.calculation,
  };
}

function sourceLines(bridge: Bridge, value: string, words: BridgeWords): Line[] {
  return [
    { name: words.source(bridge), rows: bridge.rows, level: bridge.total },
    ...bridge.left_out.map(({ step, reason, rows, total }) => ({
      name: words.leftOut({ step, reason, rows, total }),
      rows: -rows,
      step: total && subtract('0', total),
    })),
    countedLine(bridge, value),
    ...(bridge.rest === null ? [{ name: OTHER_TABLES }] : unlessZero(OTHER_TABLES, bridge.rest)),
  ];
}

function linesOf({ recomputation, mart_source: mart, xbrl_fact: fact }: CellAnswer, words: BridgeWords): Line[] {
  const filed = toDecimal(fact.value ?? '');
  if (!recomputation?.bridge || !recomputation.value || !mart || filed === undefined) return [];
  const { bridge, value, status } = recomputation;
  const scaled = multiply(value, mart.scale);
  const difference = subtract(filed, add(scaled, bridge.adjustments));
  return [
    ...sourceLines(bridge, value, words),
    { name: words.recomputed(mart), level: value },
    ...(mart.scale === '1' ? [] : [{ name: `Multiplied by ${grouped(mart.scale)}`, level: scaled }]),
    ...unlessZero('Manual adjustments', bridge.adjustments),
    ...unlessZero(status === 'reproduced' ? 'Within the filed accuracy' : 'Not explained', difference),
    { name: 'Filed', level: filed },
  ];
}

/** Where each line's bar lies, in per cent of the waterfall's width. */
function barsOf(lines: Line[]): (Bar | undefined)[] {
  let reached: number | undefined;
  const spans = lines.map(({ level, step }) => {
    const from = level ? 0 : reached;
    if (from === undefined || !(level || step)) return undefined;
    reached = from + Number(level ?? step);
    return { low: Math.min(from, reached), high: Math.max(from, reached), isLevel: Boolean(level) };
  });
  const least = Math.min(0, ...spans.map((span) => span?.low ?? 0));
  const range = Math.max(0, ...spans.map((span) => span?.high ?? 0)) - least || 1;
  const percent = (amount: number): number => Math.round((100 * amount) / range);
  return spans.map((span) => {
    if (!span) return undefined;
    const width = Math.max(1, percent(span.high - span.low));
    return { start: Math.min(percent(span.low - least), 100 - width), width, isLevel: span.isLevel };
  });
}

/** A bar in characters, for the layouts that cannot draw. */
function barText({ start, width, isLevel }: Bar): string {
  const length = Math.max(1, Math.round((width * BAR_CHARACTERS) / 100));
  const before = Math.min(Math.round((start * BAR_CHARACTERS) / 100), BAR_CHARACTERS - length);
  return ('·'.repeat(before) + (isLevel ? '█' : '▒').repeat(length)).padEnd(BAR_CHARACTERS, '·');
}

/** The way from the source rows to the filed value, in words. It is empty where no bridge was sealed. */
export function bridgeRows(answer: CellAnswer, words = IN_FULL) {
  const lines = linesOf(answer, words);
  const bars = barsOf(lines);
  return lines.map(({ name, rows, level, step }, at) => ({
    name,
    rows: rows === undefined ? '' : grouped(rows),
    amount: level ? grouped(level) : step ? movementText(step) : '',
    bar: bars[at],
    drawn: bars[at] ? barText(bars[at]) : '',
  }));
}

/** Whether a bridge leaves out an amount that the source data has. */
function lacksTotals({ column, total, left_out: leftOut, rest }: Bridge): boolean {
  return rest === null || (column !== null && [total, ...leftOut.map((step) => step.total)].includes(null));
}

/** The tables that the chain puts at or before one of these. */
function tablesBefore(tables: string[], { lineage_chain: chain }: CellAnswer): Set<string> {
  const stepOf = stepFinder(chain);
  const steps = new Set(chain.filter(({ table }) => tables.includes(table)));
  const found = new Set(tables);
  for (const step of steps)
    for (const input of step.inputs) {
      found.add(input.table);
      const next = stepOf(input);
      if (next) steps.add(next);
    }
  return found;
}

/** What the rows show of the sources of amounts that the lineage can only call possible. */
export function settledSources(answer: CellAnswer): { table: string; text: string }[] {
  const { recomputation, sources, lineage_chain: chain } = answer;
  if (recomputation?.status !== 'reproduced' || !recomputation.bridge) return [];
  const { reaching } = recomputation.bridge;
  const open = reaching.filter(({ rows }) => rows !== 0).map(({ table }) => table);
  const named = new Set(chain.flatMap(({ inputs }) => inputs.map(({ table }) => table)));
  // An export that the chain does not name could have come from any source.
  const mayReach = open.every((table) => named.has(table)) ? tablesBefore(open, answer) : undefined;
  const possible = sources.filter((source) => source.possible && source.role === 'value');
  return distinct(possible.map(({ table }) => table)).flatMap((table) => {
    const rows = reaching.find((one) => one.table === table)?.rows;
    if (rows)
      return { table, text: `${counted(rows, 'row')} of ${table} ${rows === 1 ? 'reaches' : 'reach'} this figure.` };
    return mayReach && !mayReach.has(table) ? { table, text: `No row of ${table} adds to this figure.` } : [];
  });
}

const bridge: Section = (answer) => {
  const { recomputation } = answer;
  if (!recomputation) return null;
  const rows = bridgeRows(answer).map(({ name, rows: count, amount, bar, drawn }) => [
    { text: name },
    { text: count },
    { text: amount },
    { text: drawn, bar },
  ]);
  const columns = [
    { header: 'Step' },
    { header: 'Rows', amount: true },
    { header: 'Amount', amount: true },
    { header: 'Waterfall' },
  ];
  const settled = joined(
    settledSources(answer).map(({ text }) => text),
    ' ',
  );
  return {
    title: 'From the source rows to the filed value',
    width: 'full',
    blocks: [
      { type: 'table', columns, rows },
      sentence(settled && `The rows settle what the lineage leaves open. ${settled}`),
      sentence(recomputation.bridge && lacksTotals(recomputation.bridge) && NOT_SEALED, { quiet: true }),
      sentence(recomputation.no_bridge, { quiet: true }),
    ],
    members: [recomputation.member],
    brief: () => {
      const left = recomputation.bridge?.left_out.reduce((sum, step) => sum + step.rows, 0);
      const counts = recomputation.bridge && `${counted(recomputation.bridge.counted_rows, 'row')} counted`;
      return {
        blocks: [sentence(counts && `${counts}, ${grouped(left ?? 0)} left out.`)],
        omits: 'the way from the source rows',
      };
    },
  };
};

export const BRIDGE_SECTIONS = [bridge];
