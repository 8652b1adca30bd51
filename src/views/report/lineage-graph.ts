import { counted } from '../../base/wording.js';
import type { CellAnswer, LineageInput, LineageStep } from '../../format/generated/types.js';
import { BASES, columnText, isKnownOrigin, originOf, originText } from '../../format/lineage-wording.js';
import { mayCarryAmount } from '../../format/roles.js';
import { BOX_WIDTH, layOut } from './graph-layout.js';

const MOST_BOXES = 30;
const MOST_ARROWS = 60;
const MOST_COLUMNS = 4;
const LINE = 15;

type ChainColumn = LineageStep | LineageInput;
type Drawn = Pick<CellAnswer, 'lineage_chain' | 'sources'>;

interface Box {
  at: number;
  column: ChainColumn;
  step?: LineageStep;
  columns: Set<string>;
}

/** One version of a table: what one run wrote. */
export const versionOf = ({ namespace, table, run_id }: ChainColumn): string => `${namespace}\0${table}\0${run_id}`;

const hasKnownColumns = ({ basis }: LineageStep): boolean => basis !== 'table_level' && Object.hasOwn(BASES, basis);

function fitted(text: string, most: number): string {
  const chars = [...text];
  return chars.length <= most ? text : `${chars.slice(0, 9).join('')}…${chars.slice(10 - most).join('')}`;
}

function boxesAndArrows(chain: readonly LineageStep[]) {
  const boxes = new Map<string, Box>();
  const boxOf = (column: ChainColumn): Box => {
    const box = boxes.get(versionOf(column)) ?? { at: boxes.size, column, columns: new Set() };
    boxes.set(versionOf(column), box);
    box.columns.add(columnText(column.column));
    return box;
  };
  const arrows = new Map<string, { ends: [number, number]; roles: Set<string> }>();
  for (const step of chain) {
    const to = boxOf(step);
    // One step whose columns are unknown marks the whole box.
    if (!to.step || hasKnownColumns(to.step)) to.step = step;
    for (const input of step.inputs) {
      const ends: [number, number] = [boxOf(input).at, to.at];
      const arrow = arrows.get(`${ends}`) ?? { ends, roles: new Set() };
      if (ends[0] !== ends[1]) arrows.set(`${ends}`, arrow);
      if (mayCarryAmount(input)) arrow.roles.add(input.role === 'value' && !input.possible ? 'value' : 'unknown');
    }
  }
  return { boxes: [...boxes.values()], arrows: [...arrows.values()] };
}

function boxStyle({ at, step }: Box, origin: string | null): string {
  if (!step) return isKnownOrigin(origin) ? 'origin' : 'unknown';
  if (!hasKnownColumns(step)) return 'unknown';
  return at === 0 ? 'mart' : 'step';
}

function boxText(box: Box, sources: Drawn['sources']) {
  const { column, step, columns } = box;
  const origin = originOf(column, sources);
  const names = [...columns];
  const shown = names.length > MOST_COLUMNS ? names.slice(0, MOST_COLUMNS - 1) : names;
  const more = shown.length < names.length ? [`and ${names.length - shown.length} more`] : [];
  return {
    style: boxStyle(box, origin),
    layer: fitted(step ? (step.layer ?? 'table') : originText(origin), 28),
    name: fitted(
      column.table.split(column.table.includes('/') || column.namespace === 'file' ? '/' : '.').at(-1) || column.table,
      26,
    ),
    title: column.table,
    columns: [...shown, ...more].map((name, line) => ({ text: fitted(name, 26), y: 46 + line * LINE })),
  };
}

/** The chain drawn with one box for each table, from the mart at the top to the origins below. */
export function lineageGraph({ lineage_chain: chain, sources }: Drawn) {
  const { boxes, arrows } = boxesAndArrows(chain);
  if (boxes.length === 0 || boxes.length > MOST_BOXES || arrows.length > MOST_ARROWS) return null;
  const texts = boxes.map((box) => boxText(box, sources));
  const heights = texts.map(({ columns }) => 39 + columns.length * LINE);
  const placed = layOut({ heights, arrows: arrows.map(({ ends }) => ends) });
  return {
    description: `Lineage through ${counted(boxes.length, 'table')}. The table of steps says the same in words.`,
    width: placed.width,
    height: placed.height,
    wide: placed.width > 3.5 * BOX_WIDTH,
    boxes: texts.map((text, at) => ({ ...text, ...placed.corners[at], width: BOX_WIDTH, height: heights[at] })),
    arrows: arrows.map(({ roles }, at) => ({
      ...placed.arrows[at],
      style: ['value', 'unknown'].find((role) => roles.has(role)) ?? 'selects',
    })),
  };
}
