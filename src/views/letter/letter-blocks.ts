import { SaxesParser } from 'saxes';
import { EvidenceError } from '../../base/errors.js';

/** A run of text, with the inline elements that it lies in. A line break is `\n`. */
export interface Span {
  text: string;
  marks: ReadonlySet<string>;
}

export interface Table {
  kind: 'table';
  /** In per cent. */
  widths: number[];
  /** For each column, whether it holds amounts. */
  amounts: boolean[];
  /** The first is the heading. */
  rows: Span[][][];
}

export type Block = { kind: (typeof PARAGRAPHS)[number]; spans: Span[] } | Table;

/** Each part starts on a new page. */
export interface LetterParts<Content> {
  cover: Content | null;
  letter: Content;
  annex: Content;
}

const PARAGRAPHS = ['h1', 'h2', 'h3', 'p', 'li', 'blockquote', 'aside'] as const;
const MARKS = ['strong', 'code', 'mark', 'sup'];
const CONTAINERS = ['article', 'ul', 'thead', 'tbody'];

function append(spans: Span[], text: string, marks: readonly string[]): void {
  const last = spans.at(-1);
  // SQL keeps its lines, since a comment ends with one.
  const flowing = marks.includes('code') ? text : text.replace(/[ \t\r\n]+/g, ' ');
  const trimmed = !last || /[ \n]$/.test(last.text) ? flowing.replace(/^ /, '') : flowing;
  if (trimmed) spans.push({ text: trimmed, marks: new Set(marks) });
}

function trimEnd(spans: Span[]): void {
  const last = spans.at(-1);
  if (last) last.text = last.text.replace(/ $/, '');
}

/** Reads what the reply's templates print, a small part of XHTML, so that one wording serves every format. */
export function letterBlocks(markup: string): Block[] {
  const blocks: Block[] = [];
  const marks: string[] = [];
  let spans: Span[] = [];
  const parser = new SaxesParser();
  parser.on('opentag', ({ name, attributes }) => {
    const table = blocks.at(-1);
    const kind = PARAGRAPHS.find((known) => known === name);
    if (MARKS.includes(name)) return void marks.push(name);
    trimEnd(spans);
    if (name === 'br') return void spans.push({ text: '\n', marks: new Set() });
    spans = [];
    if (kind) blocks.push({ kind, spans });
    else if (name === 'table') blocks.push({ kind: 'table', widths: [], amounts: [], rows: [] });
    else if (table?.kind === 'table' && name === 'tr') table.rows.push([]);
    else if (table?.kind === 'table' && (name === 'th' || name === 'td')) {
      table.rows.at(-1)?.push(spans);
      if (name === 'td') return;
      table.widths.push(Number.parseInt(attributes.width ?? '', 10));
      table.amounts.push(attributes.class === 'amount');
    } else if (!CONTAINERS.includes(name))
      throw new EvidenceError('INTERNAL', `The reply's templates use <${name}>, which a letter cannot hold there.`);
  });
  parser.on('text', (text) => append(spans, text, marks));
  parser.on('closetag', ({ name }) => {
    if (MARKS.includes(name)) marks.pop();
    else if (name !== 'br') {
      trimEnd(spans);
      spans = [];
    }
  });
  parser.write(markup).close();
  return blocks;
}
