import { Graph, layout } from '@dagrejs/dagre';

export const BOX_WIDTH = 190;

/** Boxes by their heights, and arrows between their positions in that list. */
export interface Shape {
  heights: number[];
  arrows: [from: number, to: number][];
}

export interface Layout {
  width: number;
  height: number;
  corners: { x: number; y: number }[];
  /** SVG path data. */
  arrows: { line: string; head: string }[];
}

interface Point {
  x: number;
  y: number;
}

const HEAD = 7;
const KEPT_LAYOUTS = 200;
// A layout takes about 3 ms, and the columns of one table mostly share theirs.
const kept = new Map<string, Layout>();

function arrowThrough(points: Point[]): Layout['arrows'][number] {
  const rounded = points.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }));
  const [start = { x: 0, y: 0 }, tip = start] = [rounded[0], rounded.at(-1)];
  const back = start.y > tip.y ? HEAD : -HEAD;
  let [line, from] = [`M${start.x} ${start.y}`, start];
  for (const to of [...rounded.slice(1, -1), { x: tip.x, y: tip.y + back }]) {
    const middle = (from.y + to.y) / 2;
    line += `C${from.x} ${middle} ${to.x} ${middle} ${to.x} ${to.y}`;
    from = to;
  }
  return { line, head: `M${tip.x} ${tip.y}l4 ${back}h-8z` };
}

function arrange({ heights, arrows }: Shape): Layout {
  const graph = new Graph().setGraph({ rankdir: 'BT', nodesep: 14, ranksep: 30, marginx: 2, marginy: 2 });
  for (const [at, height] of heights.entries()) graph.setNode(`${at}`, { width: BOX_WIDTH, height });
  for (const [from, to] of arrows) graph.setEdge(`${from}`, `${to}`, {});
  layout(graph);
  const edgeOf = (at: number, towards: Point): Point => {
    const { x, y, height } = graph.node(`${at}`);
    const aside = Math.max(-60, Math.min(60, (towards.x - x) / 3));
    return { x: x + aside, y: y + (towards.y > y ? height : -height) / 2 };
  };
  return {
    width: Math.ceil(graph.graph().width),
    height: Math.ceil(graph.graph().height),
    corners: heights.map((height, at) => {
      const { x, y } = graph.node(`${at}`);
      return { x: Math.round(x - BOX_WIDTH / 2), y: Math.round(y - height / 2) };
    }),
    arrows: arrows.map(([from, to]) => {
      // Between neighbouring rows one curve is enough. A longer arrow keeps the bends that lead it around boxes.
      const bends: Point[] = graph.edge(`${from}`, `${to}`).points.slice(2, -2);
      const [next = graph.node(`${to}`), previous = graph.node(`${from}`)] = [bends[0], bends.at(-1)];
      return arrowThrough([edgeOf(from, next), ...bends, edgeOf(to, previous)]);
    }),
  };
}

/** Places the boxes in rows, so that arrows point upwards. */
export function layOut(shape: Shape): Layout {
  const key = JSON.stringify(shape);
  const found = kept.get(key) ?? arrange(shape);
  if (kept.size >= KEPT_LAYOUTS) kept.clear();
  kept.set(key, found);
  return found;
}
