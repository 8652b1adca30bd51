import type { OptionalText } from '../../base/wording.js';
import type { CellAnswer } from '../../format/generated/types.js';
import type { Field } from '../display.js';
import type { Status } from '../statuses.js';

/** The part of an answer that all the facts of one mart column have in common. */
export type ColumnEvidence = Omit<CellAnswer, 'xbrl_fact' | 'mart_source' | 'validator_messages' | 'adjustments'>;

export type Chain = Pick<CellAnswer, 'lineage_chain' | 'sources' | 'runs'>;

export interface ListItem {
  status?: Status;
  name: string;
  detail: string;
  remark?: string;
}

/** One bar of a waterfall, in per cent of its width. A level starts at zero, and a step at the level before it. */
export interface Bar {
  start: number;
  width: number;
  isLevel: boolean;
}

export interface TableCell {
  text: string;
  /** Drawn in the place of the text, where the layout can draw. */
  bar?: Bar;
  /** Shows the text as a status. */
  tone?: Status['tone'];
  remark?: string;
}

/** The shapes that every layout can show. */
export type Block =
  | { type: 'figure'; value: string; unit: string | null }
  | { type: 'text'; text: string; status?: Status; quiet?: boolean }
  | { type: 'fields'; fields: Field[] }
  | { type: 'list'; items: ListItem[] }
  | { type: 'table'; columns: { header: string; amount?: boolean }[]; rows: TableCell[][] }
  | { type: 'chain'; chain: Chain };

/** One part of an answer, in words. Blocks and members that have nothing to show are dropped. */
export interface Part {
  title: string;
  status?: Status;
  /** On a page: a card at the top, the whole width, or (by default) one of the columns below. */
  width?: 'card' | 'full';
  blocks: (Block | Exclude<OptionalText, string> | '')[];
  /** The files of the bundle that the part rests on. */
  members: (string | null | undefined)[];
  /** The part in short. It keeps all that is adverse. A part without it is shown whole. */
  brief?: () => Brief;
}

/** How much of a long text the short form shows. */
export const BRIEF_CHARACTERS = 200;

export interface Brief {
  blocks: Part['blocks'];
  /** What the short form leaves out, to follow "Left out:". */
  omits: OptionalText;
}

/** Words one part of an answer. It gives null where the answer has no such part. */
export type Section<Answer = CellAnswer> = (answer: Answer) => Part | null;

/** A sentence as a block, if there is one. */
export function sentence(text: OptionalText, look: { quiet?: boolean } = {}): Block | null {
  return text ? { type: 'text', text, ...look } : null;
}
