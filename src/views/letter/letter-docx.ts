import {
  BorderStyle,
  Document,
  Footer,
  Header,
  type IParagraphOptions,
  type IStylesOptions,
  Packer,
  PageNumber,
  Paragraph,
  Table,
  TableCell,
  TableRow,
  TextRun,
} from 'docx';
import type { Block, LetterParts, Table as LetterTable, Span } from './letter-blocks.js';

// Lengths are twentieths of a point and font sizes half points. The page is A4.
const PAGE = { size: { width: 11906, height: 16838 }, margin: { top: 1304, bottom: 1304, left: 1304, right: 1304 } };
const TEXT_WIDTH = PAGE.size.width - PAGE.margin.left - PAGE.margin.right;
const INK = '1F3A5F';
const RULE = { style: BorderStyle.SINGLE, size: 4, color: 'C5CCD6' };
const RED = 'B3261E';
const BOX = { style: BorderStyle.SINGLE, size: 12, color: RED, space: 4 };
const NO_RULE = { style: BorderStyle.NONE, size: 0, color: 'auto' };

const heading = (size: number, before: number, outlineLevel: number) => ({
  run: { size, bold: true, color: INK },
  paragraph: { spacing: { before, after: 70 }, keepNext: true, outlineLevel },
});

/** Named styles, so that a bank's own look is one change to each. */
const STYLES: IStylesOptions = {
  default: {
    document: {
      run: { font: 'Arial', size: 20, language: { value: 'en-GB' } },
      paragraph: { spacing: { after: 130 } },
    },
    title: { run: heading(24, 0, 0).run, paragraph: { spacing: { before: 280, after: 200 }, keepNext: true } },
    heading1: heading(22, 300, 0),
    heading2: heading(20, 180, 1),
  },
  paragraphStyles: [
    { id: 'Normal', name: 'Normal', quickFormat: true },
    { id: 'TableText', name: 'Table Text', run: { size: 17 }, paragraph: { spacing: { before: 30, after: 30 } } },
    {
      id: 'Warning',
      name: 'Warning',
      run: { bold: true, color: RED },
      paragraph: { alignment: 'center', spacing: { before: 240 } },
    },
    { id: 'Quote', name: 'Quote', run: { italics: true }, paragraph: { indent: { left: 480, right: 480 } } },
    {
      id: 'Footer',
      name: 'footer',
      run: { size: 15, color: '595959' },
    },
  ],
  characterStyles: [{ id: 'Code', name: 'Code', run: { font: 'Courier New', size: 15 } }],
};

const PARAGRAPHS: Record<Exclude<Block['kind'], 'table'>, IParagraphOptions> = {
  h1: { heading: 'Title' },
  h2: { heading: 'Heading1' },
  h3: { heading: 'Heading2' },
  p: { style: 'Normal' },
  li: { numbering: { reference: 'bullets', level: 0 } },
  blockquote: { style: 'Quote' },
  aside: { style: 'Warning', border: { top: BOX, bottom: BOX, left: BOX, right: BOX } },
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

function wordTable({ widths, amounts, rows }: LetterTable): Table {
  const columnWidths = widths.map((width) => Math.floor((TEXT_WIDTH * width) / 100));
  const cell = (spans: Span[], column: number, isHeading: boolean) =>
    new TableCell({
      width: { size: columnWidths[column] ?? 0, type: 'dxa' },
      shading: isHeading ? { type: 'clear', color: 'auto', fill: 'E9EDF3' } : undefined,
      children: [
        new Paragraph({
          style: 'TableText',
          keepNext: isHeading,
          alignment: amounts[column] ? 'right' : undefined,
          children: runsOf(spans, isHeading),
        }),
      ],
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

function contentOf(blocks: readonly Block[]): (Table | Paragraph)[] {
  return blocks.map((block, at) => {
    if (block.kind === 'table') return wordTable(block);
    const introduces = block.kind === 'p' && ['table', 'li', 'blockquote'].includes(blocks[at + 1]?.kind ?? '');
    return new Paragraph({
      ...PARAGRAPHS[block.kind],
      spacing: block.kind === 'p' && blocks[at - 1]?.kind === 'table' ? { before: 150 } : undefined,
      contextualSpacing: block.kind === 'li' || undefined,
      // A signature must not stand alone on a page.
      keepNext: introduces || (block.kind === 'p' && at === blocks.length - 2) || undefined,
      keepLines: true,
      children: runsOf(block.spans),
    });
  });
}

/** The cover page is a section of its own, so deleting it leaves the letter's pages and their numbers as they are. */
function sectionsOf({ cover, letter, annex }: LetterParts<Block[]>) {
  const margins = (header: string, footer: TextRun[]) => ({
    headers: { default: new Header({ children: [new Paragraph({ style: 'Warning', text: header })] }) },
    footers: {
      default: new Footer({ children: [new Paragraph({ style: 'Footer', alignment: 'right', children: footer })] }),
    },
  });
  const numbered = () => margins('', [new TextRun({ children: [PageNumber.CURRENT] })]);
  return [
    ...(cover ? [{ properties: { page: PAGE }, ...margins('INTERNAL', []), children: contentOf(cover) }] : []),
    { properties: { page: { ...PAGE, pageNumbers: { start: 1 } } }, ...numbered(), children: contentOf(letter) },
    { properties: { page: PAGE }, ...numbered(), children: contentOf(annex) },
  ];
}

export function letterDocx(parts: LetterParts<Block[]>): Promise<Buffer> {
  const subject = parts.letter.flatMap((block) => (block.kind === 'h1' ? block.spans : []));
  const bullet = {
    level: 0,
    format: 'bullet',
    text: '•',
    style: { paragraph: { indent: { left: 360, hanging: 260 } } },
  } as const;
  return Packer.toBuffer(
    new Document({
      title: subject.map(({ text }) => text).join(''),
      creator: 'corep-evidence',
      lastModifiedBy: 'corep-evidence',
      styles: STYLES,
      numbering: { config: [{ reference: 'bullets', levels: [bullet] }] },
      sections: sectionsOf(parts),
    }),
  );
}
