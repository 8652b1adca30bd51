import type { Block, Span } from './letter-blocks.js';

const PREFIXES = { h1: '# ', h2: '## ', h3: '### ', p: '', li: '- ', blockquote: '> ', aside: '> ' };

function codeSpan(line: string, inTable: boolean): string {
  const fence = '`'.repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const padding = fence.length > 1 ? ' ' : '';
  return fence + padding + (inTable ? line.replaceAll('|', '\\|') : line) + padding + fence;
}

function inline(spans: readonly Span[], inTable = false): string {
  const isBold = (span: Span | undefined): boolean => !!span && (span.marks.has('strong') || span.marks.has('mark'));
  const texts = spans.map((span, at) => {
    const lines = span.text.split('\n').map((line) => {
      if (span.marks.has('code')) return line.trim() && codeSpan(line.trim(), inTable);
      // A bracket makes a link only before a parenthesis or a colon, and an underscore does nothing inside a word.
      return line.replace(/[\\`*<>&|~]|(?<![a-z0-9])_|_(?![a-z0-9])|\](?=[(:])/gi, '\\$&');
    });
    const edgeTo = (neighbour: Span | undefined): string => (isBold(span) && !isBold(neighbour) ? '**' : '');
    return edgeTo(spans[at - 1]) + lines.join('<br>') + edgeTo(spans[at + 1]);
  });
  return texts.join('');
}

function blockText(block: Block): string {
  if (block.kind !== 'table') {
    const text = inline(block.spans);
    // Except in a heading, such a start would open a list or a heading of its own.
    return PREFIXES[block.kind] + (block.kind.startsWith('h') ? text : text.replace(/^(\d*)([-+#.)])/, '$1\\$2'));
  }
  const [heading = [], ...rows] = block.rows.map((cells) => cells.map((cell) => inline(cell, true)));
  return [heading, block.amounts.map((isAmount) => (isAmount ? '---:' : '---')), ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

export function letterMarkdown(blocks: readonly Block[]): string {
  const listGoesOn = (at: number): boolean => blocks[at]?.kind === 'li' && blocks[at + 1]?.kind === 'li';
  return blocks
    .map((block, at) => blockText(block) + (listGoesOn(at) || at === blocks.length - 1 ? '\n' : '\n\n'))
    .join('');
}
