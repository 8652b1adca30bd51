import { counted, grouped, joined, keysText } from '../../base/wording.js';
import type { FigureRows, RowsResult, TableRows } from '../../format/generated/types.js';
import { recomputationStatus } from './recomputation.js';
import type { Block } from './section.js';
import type { WordedPart } from './sections.js';

const text = (words: string): Block => ({ type: 'text', text: words });

function table(headers: string[], amounts: string[], rows: string[][]): Block[] {
  const columns = headers.map((header) => ({ header, amount: amounts.includes(header) }));
  return rows.length > 0
    ? [{ type: 'table', columns, rows: rows.map((row) => row.map((one) => ({ text: one }))) }]
    : [];
}

function shownText(shown: number, count: number, which: string, { sample }: RowsResult): string {
  if (shown === count) return '';
  return sample
    ? `These ${grouped(shown)} are a sample, with the seed ${sample.seed}.`
    : `These are the ${which} ${shown}.`;
}

function tableBlocks(source: TableRows, result: RowsResult): Block[] {
  const { row_count: count, total, rest, rounding, rows, left_out: leftOut, left_out_counts: counts } = source;
  const dropped = counts.reduce((sum, one) => sum + one.rows, 0);
  const others =
    rest === rounding ? 'Rounding adds' : rounding === '0' ? 'Other tables add' : 'Other tables and rounding add';
  const summary = [
    source.column_total !== null &&
      `The export has ${counted(count + dropped, 'row')}, and its column ${source.column} totals ${grouped(source.column_total)}.`,
    total === null
      ? `${counted(count, 'row reaches', 'rows reach')} it.`
      : `${counted(count, 'row adds', 'rows add')} ${grouped(total)}.`,
    rest !== null && rest !== '0' && `${others} ${grouped(rest)}.`,
    shownText(rows.length, count, total === null ? 'first' : 'largest', result),
  ];
  const lines = rows.map(({ key, contribution }) => [
    keysText(key),
    ...(contribution === null ? [] : [grouped(contribution)]),
  ]);
  const blocks = [
    text(joined(summary, ' ')),
    ...table(total === null ? ['Row'] : ['Row', 'Contribution'], ['Contribution'], lines),
  ];
  if (dropped === 0) return [...blocks, text('No row was left out.')];
  const byReason = counts.map((one) => [grouped(one.rows), grouped(one.total ?? ''), one.step, one.reason]);
  const each = leftOut.map(({ key, step, reason }) => [keysText(key), step, reason]);
  return [
    ...blocks,
    text(`${counted(dropped, 'row was', 'rows were')} left out.`),
    ...table(['Rows', 'Total', 'Step', 'Does not meet'], ['Rows', 'Total'], byReason),
    ...(leftOut.length < dropped ? [text(shownText(leftOut.length, dropped, 'first', result))] : []),
    ...table(['Row', 'Step', 'Does not meet'], [], each),
  ];
}

/** What the lists of a figure lack. */
export function figureNotes({ reason, other_tables: others }: Omit<FigureRows, 'tables'>): string[] {
  return [
    ...(reason ? [`No contributions are given. ${reason}`] : []),
    ...others.map((other) => `The rows of ${other.table} are not listed. ${other.reason}`),
  ];
}

function figureParts(name: string | null, figure: FigureRows, result: RowsResult): WordedPart[] {
  const value: Block = { type: 'figure', value: grouped(figure.value), unit: null };
  return [
    { title: name ?? 'Recomputed', blocks: [value, ...figureNotes(figure).map(text)], members: [] },
    ...figure.tables.map((source) => ({
      title: joined([name, source.table], ': '),
      width: 'full' as const,
      blocks: tableBlocks(source, result),
      members: [],
    })),
  ];
}

/** The rows behind a figure, in words. */
export function rowsParts(result: RowsResult): WordedPart[] {
  const { ratio } = result;
  const whole = ratio ? { ...result, reason: null, other_tables: [], tables: [] } : result;
  const [first, ...others] = figureParts(null, whole, result);
  const filed = text(`${grouped(result.filed ?? 'nil')} was filed.`);
  return [
    ...(first ? [{ ...first, status: recomputationStatus(result.status), blocks: [...first.blocks, filed] }] : []),
    ...others,
    ...(ratio ? figureParts('Numerator', ratio.numerator, result) : []),
    ...(ratio ? figureParts('Denominator', ratio.denominator, result) : []),
  ];
}
