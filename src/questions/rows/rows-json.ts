import type { Figure } from '../../recompute/rows/figure.js';
import type { RowChoice } from '../../recompute/rows/source-rows.js';
import { figureHead, type RowsBehind, tableHead } from './rows.js';

/** An object without its closing brace, so that more keys can follow. */
const opened = (head: object): string => `${JSON.stringify(head).slice(0, -1)},`;

async function* listLines(name: string, pages: AsyncIterable<object[]>, end: string): AsyncIterable<string> {
  yield `"${name}":[`;
  let waiting: string | undefined;
  for await (const page of pages)
    for (const row of page) {
      if (waiting) yield `${waiting},`;
      waiting = JSON.stringify(row);
    }
  if (waiting) yield waiting;
  yield `]${end}`;
}

async function* figureLines(head: object, figure: Figure, choice: RowChoice, end: string): AsyncIterable<string> {
  yield `${opened({ ...head, ...figureHead(figure) })}"tables":[`;
  for (const rows of figure.tables) {
    yield opened(await tableHead(rows));
    yield* listLines('rows', rows.rows(choice), ',');
    yield* listLines('left_out', rows.leftOut(choice), rows === figure.tables.at(-1) ? '}' : '},');
  }
  yield `]${end}`;
}

/** A `RowsResult` as one JSON document, a row a line, which is never held whole. */
export async function* rowsJsonLines({ head, figure, ratio }: RowsBehind, choice: RowChoice): AsyncIterable<string> {
  yield* figureLines({ ...head, sample: choice.sample }, figure, choice, ratio ? ',"ratio":{"numerator":' : '}');
  if (!ratio) return;
  yield* figureLines({}, ratio.numerator, choice, '},"denominator":');
  yield* figureLines({}, ratio.denominator, choice, '}}}');
}
