const BLOCK = /<\/?(?:p|div|br|ul|ol|li|h[1-6]|blockquote|pre|table|thead|tbody|tr)(?:\s[^<>=]*=[^<>]*| ?\/?)>/gi;
const CELL_END = /<\/t[dh]>/gi;
// Other tags stay, since dropping a strike-through or an exponent would change what the definition says.
const INLINE = /<\/?(?:a|b|i|u|em|strong|span|code|td|th)(?:\s[^<>=]*=[^<>]*)?>/gi;
const NAMED = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ', euro: '€' }));

function character(reference: string, name: string): string {
  if (!name.startsWith('#')) return NAMED.get(name) ?? reference;
  const code = Number(name.slice(1).replace(/^x/i, '0x'));
  return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : reference;
}

/** A description without the markup of OpenMetadata's editor; null if no words remain. */
export function plainText(description: string | undefined): string | null {
  const lines = (description ?? '')
    .replace(BLOCK, '\n')
    .replace(CELL_END, ' | ')
    .replace(INLINE, '')
    .replace(/&(#?\w{1,8});/g, character)
    .split(/[\r\n]/)
    .map((line) => line.trim());
  return lines.filter(Boolean).join('\n') || null;
}
