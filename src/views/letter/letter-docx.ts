import {
  BorderStyle,
  Document,
  Footer,
  type IParagraphOptions,
  type IStylesOptions,
  Packer,
  PageNumber,
  Paragraph,
  Tab,
  Table,
  TableCell,
  TableRow,
  TextRun,
} from 'docx';
import type { Block, Table as LetterTable, Span } from './letter-blocks.js';

// Lengths are twentieths of a point and font sizes half points. The page is A4.
const PAGE = { size: { width: 11906, height: 16838 }, margin: { top: 1304, bottom: 1304, left: 1304, right: 1304 } };
const TEXT_WIDTH = PAGE.size.width - PAGE.margin.left - PAGE.margin.right;
const INK = '1F3A5F';
const RULE = { style: BorderStyle.SINGLE, size: 4, color: 'C5CCD6' };
const NO_RULE = { style: BorderStyle.NONE, size: 0, color: 'auto' };

const heading = (size: number, before: number, outlineLevel: number) => ({
  run: { size, bold: true, color: INK },
  paragraph: { spacing: { before, after: 100 }, keepNext: true, outlineLevel },
});

/** Named styles, so that a bank's own look is one change to each. */
const STYLES: IStylesOptions = {
  default: {
    document: {
      run: { font: 'Calibri', size: 21, language: { value: 'en-GB' } },
      paragraph: { spacing: { after: 130 } },
    },
    title: { run: heading(26, 0, 0).run, paragraph: { spacing: { before: 280, after: 200 }, keepNext: true } },
    heading1: heading(24, 340, 0),
    heading2: heading(21, 220, 1),
  },
  paragraphStyles: [
    { id: 'Normal', name: 'Normal', quickFormat: true },
    { id: 'TableText', name: 'Table Text', run: { size: 18 }, paragraph: { spacing: { before: 40, after: 40 } } },
    { id: 'Quote', name: 'Quote', run: { italics: true }, paragraph: { indent: { left: 480, right: 480 } } },
    {
      id: 'Footer',
      name: 'footer',
      run: { size: 15, color: '595959' },
    },
  ],
  characterStyles: [{ id: 'Code', name: 'Code', run: { font: 'Consolas', size: 16 } }],
};

const PARAGRAPHS: Record<Exclude<Block['kind'], 'table' | 'footer'>, IParagraphOptions> = {
  h1: { heading: 'Title' },
  h2: { heading: 'Heading1' },
  h3: { heading: 'Heading2' },
  p: { style: 'Normal' },
  li: { numbering: { reference: 'bullets', level: 0 } },
  blockquote: { style: 'Quote' },
};

function runsOf(spans: readonly Span[], bold = false): TextRun[] {
  return spans.flatMap(({ text, marks }) =>
    text.split('\n').map(
      (line, at) =>
        new TextRun({
          text: line,
          break: at > 0 ? 1 : undefined,
          style: marks.has('code') ? 'Code' : undefined,
          bold: bold || marks.has('strong') || undefined,
          superScript: marks.has('sup') || undefined,
          ...(marks.has('mark') ? { highlight: 'yellow', highlightComplexScript: false } : {}),
        }),
    ),
  );
}

function wordTable({ widths, rows }: LetterTable): Table {
  const columnWidths = widths.map((width) => Math.floor((TEXT_WIDTH * width) / 100));
  const cell = (spans: Span[], column: number, isHeading: boolean) =>
    new TableCell({
      width: { size: columnWidths[column] ?? 0, type: 'dxa' },
      shading: isHeading ? { type: 'clear', color: 'auto', fill: 'E9EDF3' } : undefined,
      children: [new Paragraph({ style: 'TableText', keepNext: isHeading, children: runsOf(spans, isHeading) })],
    });
  return new Table({
    layout: 'fixed',
    width: { size: TEXT_WIDTH, type: 'dxa' },
    columnWidths,
    margins: { left: 80, right: 80 },
    borders: {
      top: RULE,
      bottom: RULE,
      insideHorizontal: RULE,
      left: NO_RULE,
      right: NO_RULE,
      insideVertical: NO_RULE,
    },
    rows: rows.map(
      (cells, at) =>
        new TableRow({
          tableHeader: at === 0 || undefined,
          cantSplit: true,
          children: cells.map((spans, column) => cell(spans, column, at === 0)),
        }),
    ),
  });
}

export function letterDocx(blocks: readonly Block[]): Promise<Buffer> {
  const spansOf = (kind: Block['kind']) =>
    blocks.flatMap((block) => (block.kind !== 'table' && block.kind === kind ? block.spans : []));
  const children = blocks.flatMap((block, at): (Table | Paragraph)[] => {
    if (block.kind === 'table') return [wordTable(block)];
    if (block.kind === 'footer') return [];
    const spacing = block.kind === 'p' && blocks[at - 1]?.kind === 'table' ? { before: 150 } : undefined;
    const contextualSpacing = block.kind === 'li' || undefined;
    const introduces = block.kind === 'p' && ['table', 'li', 'blockquote'].includes(blocks[at + 1]?.kind ?? '');
    return [
      new Paragraph({
        ...PARAGRAPHS[block.kind],
        spacing,
        contextualSpacing,
        keepNext: introduces || undefined,
        children: runsOf(block.spans),
      }),
    ];
  });
  const page = new TextRun({ children: [new Tab(), PageNumber.CURRENT] });
  const footer = new Paragraph({
    style: 'Footer',
    tabStops: [{ type: 'right', position: TEXT_WIDTH }],
    children: [...runsOf(spansOf('footer')), page],
  });
  const bullet = {
    level: 0,
    format: 'bullet',
    text: '•',
    style: { paragraph: { indent: { left: 360, hanging: 260 } } },
  } as const;
  return Packer.toBuffer(
    new Document({
      title: spansOf('h1').reduce((title, { text }) => title + text, ''),
      creator: 'corep-evidence',
      lastModifiedBy: 'corep-evidence',
      styles: STYLES,
      numbering: { config: [{ reference: 'bullets', levels: [bullet] }] },
      sections: [{ properties: { page: PAGE }, footers: { default: new Footer({ children: [footer] }) }, children }],
    }),
  );
}
