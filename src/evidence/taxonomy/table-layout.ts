import { localName } from '../../base/names.js';
import type { TableHeader, TableKey, TableLayout } from '../../format/generated/types.js';
import { type Linkbase, type LinkElement, labelsOf } from './linkbase.js';

/** The three linkbases beside a table's JSON file. */
export interface TableLinkbases {
  rendering: Linkbase;
  labels: Linkbase | undefined;
  codes: Linkbase | undefined;
}

type Naming = (node: LinkElement) => Pick<TableHeader, 'code' | 'label'>;
type Draft = Omit<TableHeader, 'parent'> & { parent: Draft | null };

const AXES = { x: 'column', y: 'row', z: 'sheet' } as const;
const LEADING_CODE = /^[A-Z]{1,4}[ _]\d+\.\d+(\.\w+)*\s*:?\s*/;

const isTrue = (value: string | undefined): boolean => value === 'true' || value === '1';

/** The rule nodes below the breakdowns of one axis, in the order of printing. */
function headersOf(breakdowns: LinkElement[], rendering: Linkbase, naming: Naming): TableHeader[] {
  const drafts: Draft[] = [];
  const seen = new Set<LinkElement>();

  function addChildren(of: LinkElement, parent: Draft | null, inheritedOrder: string | undefined): void {
    for (const { to: node } of rendering.from(of)) {
      if (node.name !== 'ruleNode' || seen.has(node)) continue;
      seen.add(node);
      const order = node.attributes.parentChildOrder ?? inheritedOrder;
      const draft = { ...naming(node), abstract: isTrue(node.attributes.abstract), parent };
      const isPrinted = !isTrue(node.attributes.merge) && (draft.code !== null || draft.label !== null);
      // A total may follow its parts. A heading always stands above them.
      const comesLast = order === 'children-first' && !draft.abstract;
      if (isPrinted && !comesLast) drafts.push(draft);
      addChildren(node, isPrinted ? draft : parent, order);
      if (isPrinted && comesLast) drafts.push(draft);
    }
  }

  for (const breakdown of breakdowns) addChildren(breakdown, null, breakdown.attributes.parentChildOrder);
  return drafts.map((draft) => ({ ...draft, parent: draft.parent && drafts.indexOf(draft.parent) }));
}

/** The code and label of an open axis are on its breakdown. Its aspect node names the dimension. */
function keysOf(breakdown: LinkElement, axis: TableKey['axis'], rendering: Linkbase, naming: Naming): TableKey[] {
  const aspects = rendering.from(breakdown).filter(({ to }) => to.name === 'aspectNode' && to.text);
  return aspects.map(({ to }) => ({
    key: localName(to.text),
    axis,
    code: naming(breakdown).code ?? naming(to).code,
    label: naming(breakdown).label ?? naming(to).label,
  }));
}

/** A table's names, order and hierarchy, or undefined unless the linkbase defines exactly one table. */
export function tableLayout(table: string, { rendering, labels, codes }: TableLinkbases): TableLayout | undefined {
  const [root, second] = rendering.elements.filter(({ name }) => name === 'table');
  if (!root || second) return undefined;
  const labelById = labelsOf(labels, 'label');
  const codeById = labelsOf(codes, 'rc-code');
  const naming: Naming = ({ attributes: { id = '' } }) => ({
    code: codeById.get(id) ?? null,
    label: labelById.get(id) ?? null,
  });
  const breakdowns = (axis: string): LinkElement[] =>
    rendering.from(root).flatMap(({ arc, to }) => (arc.attributes.axis === axis ? to : []));
  const withoutCode = (text: string | null | undefined): string | null => text?.replace(LEADING_CODE, '') || null;
  const caption = withoutCode(naming(root).label);
  return {
    table,
    title: withoutCode(labelsOf(labels, 'verboseLabel').get(root.attributes.id ?? '')) ?? caption,
    caption,
    rows: headersOf(breakdowns('y'), rendering, naming),
    columns: headersOf(breakdowns('x'), rendering, naming),
    sheets: headersOf(breakdowns('z'), rendering, naming),
    keys: Object.entries(AXES).flatMap(([letter, axis]) =>
      breakdowns(letter).flatMap((breakdown) => keysOf(breakdown, axis, rendering, naming)),
    ),
  };
}
