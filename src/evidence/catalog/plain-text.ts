import { decodeHTMLStrict } from 'entities/decode';

const BLOCK = /<\/?(?:p|div|br|ul|ol|li|h[1-6]|blockquote|pre|table|thead|tbody|tr)(?:\s[^<>=]*=[^<>]*| ?\/?)>/gi;
const CELL_END = /<\/t[dh]>/gi;
// Other tags stay, since dropping a strike-through or an exponent would change what the definition says.
const INLINE = /<\/?(?:a|b|i|u|em|strong|span|code|td|th)(?:\s[^<>=]*=[^<>]*)?>/gi;

/** A description without the markup of OpenMetadata's editor; null if no words remain. */
export function plainText(description: string | undefined): string | null {
  const markupFree = (description ?? '').replace(BLOCK, '\n').replace(CELL_END, ' | ').replace(INLINE, '');
  // The editor writes `&nbsp;` where a person typed an ordinary space.
  const text = decodeHTMLStrict(markupFree.replaceAll('&nbsp;', ' '));
  const lines = text.split(/[\r\n]/).map((line) => line.trim());
  return lines.filter(Boolean).join('\n') || null;
}
