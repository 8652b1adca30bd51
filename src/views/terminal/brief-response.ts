import { counted, grouped, joined, present } from '../../base/wording.js';
import type { AuditorResponse } from '../../format/generated/types.js';
import { type RemarkGroup, rankedRemarks } from '../remarks/ranked-remarks.js';
import { blockRows } from '../sections/block-rows.js';
import type { Block } from '../sections/section.js';
import { briefParts, type WordedPart } from '../sections/sections.js';
import { clipped, columnLines, indented, oneLine, titled } from './layout.js';
import { briefTreeLines } from './lineage-tree.js';
import { headLines } from './response.js';

/** For a part that does not shorten itself, such as a long list of adjustments. */
const MOST_PART_LINES = 16;
const MOST_MESSAGE = 220;

const blockLines = (block: Block): string[] =>
  block.type === 'chain' ? briefTreeLines(block.chain) : columnLines(blockRows(block));

export function briefPartLines({ title, status, blocks }: WordedPart): string[] {
  const heading = joined([title, status?.text], ': ');
  const lines = blocks.flatMap(blockLines);
  if (lines.length === 1 && !status) return [`${heading}: ${lines[0]}`];
  const more = lines.length - MOST_PART_LINES;
  const cut = present(more > 0 && `And ${counted(more, 'more line')}.`);
  return [heading, ...indented([...lines.slice(0, MOST_PART_LINES), ...cut])];
}

/** Each code has a line, with its count and its first case. */
function remarkLine({ type, code, count, title, notices: [first] }: RemarkGroup): string {
  const heading = `${type === 'gap' ? 'Gap' : 'Finding'} ${code}${count > 1 ? ` (first of ${grouped(count)})` : ''}`;
  if (!first) return `${heading}: ${title}`;
  const said = first.message.includes(first.subject) ? first.message : `${first.subject}: ${first.message}`;
  return `${heading}: ${clipped(oneLine(said), MOST_MESSAGE)}`;
}

/** The answer in a screen or two. What is adverse is shown or counted, and the last line says what is left out. */
export function briefLines(response: AuditorResponse): string[] {
  const { parts, omitted } = briefParts(response.answer);
  const remarks = rankedRemarks(response);
  const leftOut = present(
    ...omitted,
    response.answer.lineage_chain.length > 0 && "each step's details",
    remarks.length > 0 && 'how to mend gaps and findings',
  );
  return [
    ...headLines(response),
    '',
    ...parts.flatMap(briefPartLines),
    ...titled('Gaps and findings', remarks.map(remarkLine)),
    '',
    `Left out: ${joined(leftOut, '; ')}. --full shows the whole answer.`,
  ];
}
