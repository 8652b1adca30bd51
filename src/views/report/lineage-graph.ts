import { counted } from '../../base/wording.js';
import type { CellAnswer, LineageInput, LineageStep } from '../../format/generated/types.js';
import { ORIGINS, originOf } from '../../format/lineage-wording.js';
import { BOX_WIDTH, layOut } from './graph-layout.js';

const MOST_BOXES = 30;
const MOST_ARROWS = 60;
const MOST_COLUMNS = 4;
const LINE = 15;

type Place = LineageStep | LineageInput;
type Chain = Pick<CellAnswer, 'lineage_chain' | 'sources'>;

interface Box {
  at: number;
  place: Place;
  step?: LineageStep;
  columns: Set<string>;
}

/** One version of a table: what one run wrote. */
export const versionOf = ({ namespace, table, run_id }: Place): string => `${namespace}\0${table}\0${run_id}`;

export function columnText(column: string | null): string {
  if (column === null) return '(columns unknown)';
  return column === '*' ? '(its rows)' : column;
}

function fitted(text: string, most: number): string {
  const chars = [...text];
  return chars.length <= most ? text : `${chars.slice(0, 9).join('')}…${chars.slice(10 - most).join('')}`;
}

function boxesAndArrows(chain: readonly LineageStep[]) {
  const boxes = new Map<string, Box>();
  const boxOf = (place: Place): Box => {
    const box = boxes.get(versionOf(place)) ?? { at: boxes.size, place, columns: new Set() };
    boxes.set(versionOf(place), box);
    box.columns.add(columnText(place.column));
    return box;
  };
  const arrows = new Map<string, { ends: [number, number]; roles: Set<string> }>();
  for (const step of chain) {
    const to = boxOf(step);
    // One step whose columns are unknown marks the whole box.
    if (to.step?.basis !== 'table_level') to.step = step;
    for (const input of step.inputs) {
      const ends: [number, number] = [boxOf(input).at, to.at];
      const arrow = arrows.get(`${ends}`) ?? { ends, roles: new Set() };
      if (ends[0] !== ends[1]) arrows.set(`${ends}`, arrow);
      arrow.roles.add(input.role);
    }
  }
  return { boxes: [...boxes.values()], arrows: [...arrows.values()] };
}

function kindOf({ at, step }: Box, origin: keyof typeof ORIGINS): string {
  if (!step) return origin === 'none' ? 'unknown' : 'origin';
  if (step.basis === 'table_level') return 'unknown';
  return at === 0 ? 'mart' : 'step';
}

function boxText(box: Box, sources: Chain['sources']) {
  const { place, step, columns } = box;
  const origin = originOf(place, sources);
  const names = [...columns];
  const shown = names.length > MOST_COLUMNS ? names.slice(0, MOST_COLUMNS - 1) : names;
  const more = shown.length < names.length ? [`and ${names.length - shown.length} more`] : [];
  return {
    kind: kindOf(box, origin),
    layer: fitted(step ? (step.layer ?? 'table') : ORIGINS[origin], 28),
    name: fitted(
      place.table.split(place.table.includes('/') || place.namespace === 'file' ? '/' : '.').at(-1) || place.table,
      26,
    ),
    title: place.table,
    columns: [...shown, ...more].map((name, line) => ({ text: fitted(name, 26), y: 46 + line * LINE })),
  };
}

/** The chain drawn with one box for each table, from the mart at the top to the origins below. */
export function lineageGraph({ lineage_chain: chain, sources }: Chain) {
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
      kind: ['value', 'unknown'].find((role) => roles.has(role)) ?? 'selects',
    })),
  };
}
