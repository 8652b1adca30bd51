/** Null, undefined and the empty text leave the cell empty. `{ text }` stays text even in a column of amounts. */
export type XlsxValue = string | number | { text: string; indent?: number } | null | undefined;

const MOST_CHARACTERS = 32_767;
const MOST_SHARED_CHARACTERS = 1_000_000;
const MOST_DIGITS = 15;
const CUT_NOTE = ' [cut: a cell holds at most 32,767 characters]';
const PLAIN_DECIMAL = /^-?(0|[1-9]\d*)(?:\.(\d+))?$/;
// XML forbids most control characters and drops a carriage return. Excel reads `_x000D_` as an escape.
const NEEDS_ESCAPE = /[&<>"\ufffe\uffff]|[^\t\n -\uffff]|_(?=x[0-9a-fA-F]{4})/;
const ESCAPED = new RegExp(NEEDS_ESCAPE, 'g');
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** The positions of the cell formats in `STYLES`. */
export const STYLE = { text: 1, header: 2, whole: 3, fraction: 4, wrapped: 5, longAmount: 6 } as const;
/** The formats of indented text follow those. */
const INDENTS = [1, 2, 3, 4, 5, 6, 7];

export function indentedStyle(indent = 0): number {
  return indent > 0 ? STYLE.longAmount + Math.min(indent, INDENTS.length) : STYLE.text;
}

const format = (attributes: string, alignment = '') =>
  `<xf ${attributes} borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1">` +
  `<alignment vertical="top" ${alignment}/></xf>`;
// With a quote prefix, text stays text even after someone edits the cell.
const TEXT = 'numFmtId="0" fontId="0" fillId="0" quotePrefix="1"';

export const STYLES = [
  '<numFmts count="1"><numFmt numFmtId="164" formatCode="#,##0.0##############"/></numFmts>',
  '<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>',
  '<font><b/><sz val="11"/><color rgb="FFFFFFFF"/><name val="Calibri"/></font></fonts>',
  '<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>',
  '<fill><patternFill patternType="solid"><fgColor rgb="FF1F3A5F"/></patternFill></fill></fills>',
  '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
  '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
  `<cellXfs count="${7 + INDENTS.length}">`,
  format('numFmtId="0" fontId="0" fillId="0"'),
  format(TEXT),
  format('numFmtId="0" fontId="1" fillId="2" quotePrefix="1"', 'wrapText="1"'),
  format('numFmtId="3" fontId="0" fillId="0"'),
  format('numFmtId="164" fontId="0" fillId="0"'),
  format(TEXT, 'wrapText="1"'),
  format(TEXT, 'horizontal="right"'),
  ...INDENTS.map((indent) => format(TEXT, `horizontal="left" indent="${indent}"`)),
  '</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>',
].join('');

export function xmlText(text: string): string {
  if (!NEEDS_ESCAPE.test(text)) return text;
  const coded = (char: string) => `_x${char.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
  return text.replace(ESCAPED, (char) => ENTITIES[char] ?? coded(char));
}

function fitting(text: string): string {
  if (text.length <= MOST_CHARACTERS) return text;
  return text.slice(0, MOST_CHARACTERS - CUT_NOTE.length).replace(/[\ud800-\udbff]$/, '') + CUT_NOTE;
}

function textElement(text: string): string {
  const spaces = /^\s|\s$|\s\s|[\n\t]/.test(text) ? ' xml:space="preserve"' : '';
  return `<t${spaces}>${xmlText(fitting(text))}</t>`;
}

/** What follows a cell's reference. An inline string is never read as a formula. */
export function textCell(text: string, style: number): string {
  return ` s="${style}" t="inlineStr"><is>${textElement(text)}</is></c>`;
}

/** The texts that a workbook stores once for many cells. They stay in memory, so there is room for only so many. */
export class SharedTexts {
  private readonly positions = new Map<string, number>();
  private characters = 0;

  cell(text: string, style: number): string {
    if (!this.positions.has(text)) {
      if (this.characters > MOST_SHARED_CHARACTERS) return textCell(text, style);
      this.positions.set(text, this.positions.size);
      this.characters += text.length;
    }
    // Joined, unlike a template, it is one flat string, which is quicker to copy into each row.
    return [' s="', style, '" t="s"><v>', this.positions.get(text), '</v></c>'].join('');
  }

  items(): string {
    return [...this.positions.keys()].map((text) => `<si>${textElement(text)}</si>`).join('');
  }
}

/** A number where Excel would keep and show every digit, and otherwise the text as it is. */
export function amountCell(text: string): string {
  const [, whole, fraction = ''] = PLAIN_DECIMAL.exec(text) ?? [];
  if (whole === undefined) return textCell(text, STYLE.text);
  const places = fraction.replace(/0+$/, '').length;
  if ((whole === '0' ? 0 : whole.length) + places > MOST_DIGITS) return textCell(text, STYLE.longAmount);
  return ` s="${places > 0 ? STYLE.fraction : STYLE.whole}"><v>${text}</v></c>`;
}
