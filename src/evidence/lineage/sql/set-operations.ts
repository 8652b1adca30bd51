import type { Dialect } from './dialects.js';
import { byName, byPosition, pickable, pickFrom, pickFromBoth } from './picking.js';
import { countsDiffer, unknownPositions, unsettled } from './problems.js';
import { afterRows } from './select-list.js';
import type { Slot } from './slots.js';
import type { SqlFilter } from './statement.js';
import { allOf, link, type Step, step } from './steps.js';
import type { SyntaxNode } from './syntax-tree.js';
import {
  everyColumn,
  fieldsNamed,
  findColumn,
  isField,
  isRest,
  mergedRest,
  placedFields,
  type Table,
} from './tables.js';

/** UNION takes values from both sides. INTERSECT and EXCEPT take them from the left, and the right selects rows. */
export function combineTables(node: SyntaxNode, left: Table, right: Table, dialect: Dialect): Table {
  const combine = (ours: Table, theirs: Table): Table => combined(node, ours, theirs, dialect);
  const table = combine(left, right);
  return pickable(table, (pick) => {
    if (node.kind !== 'union') {
      const picked = pickFrom(left, pick);
      return picked && { ...picked, table: combine(picked.table, right) };
    }
    const byNames = table.layout !== undefined || Boolean(node.body.by_name);
    const aligned = byNames ? byName(table.slots, pick) : byPosition(left.slots, pick);
    return pickFromBoth([left, right], aligned, combine, Boolean(node.body.all) && !node.body.by_name);
  });
}

function combined({ kind, body }: SyntaxNode, left: Table, right: Table, dialect: Dialect): Table {
  const layout = left.layout === right.layout ? left.layout : undefined;
  const adds = kind === 'union';
  const pair = layout || body.by_name ? pairedByName : pairedByPosition;
  const slots = adds ? pair(left, right, dialect) : left.slots;
  const compares = !adds || !body.all;
  const filters: SqlFilter[] = compares ? [{ kind: 'distinct', text: body.all ? `${kind} all` : kind }] : [];
  const compared = () => [left, right].map((side) => link(everyColumn(side.slots), adds ? 'group' : 'filter'));
  const own = step(() => (compares ? [...compared(), link(right.rows)] : []), { selectsRows: true, filters });
  return {
    slots: compares ? afterRows(slots, own, dialect) : slots,
    rows: step(() => [left.rows, right.rows, own].map((rows) => link(rows)), { selectsRows: true }),
    count: adds ? allOf([left.count, right.count]) : left.count,
    layout,
  };
}

function pairedByPosition(left: Table, right: Table): Slot[] {
  const both = [...left.slots, ...right.slots];
  const misfits = !both.some(isRest) && left.slots.length !== right.slots.length;
  const lost = misfits ? countsDiffer('A UNION') : unknownPositions('A UNION with *', both);
  const [ours, theirs] = [placedFields(left.slots), placedFields(right.slots)];
  return left.slots.map((slot, at) => {
    if (isRest(slot)) return { ...slot, find: () => lost, all: lost };
    const partner = at < ours.length && !misfits ? theirs[at] : undefined;
    return { ...slot, step: partner ? allOf([slot.step, partner.step]) : lost };
  });
}

function pairedByName(left: Table, right: Table, dialect: Dialect): Slot[] {
  const both = [...left.slots, ...right.slots];
  const sameColumns = left.layout !== undefined && left.layout === right.layout;
  const find = (name: string): Step | undefined => {
    const matches = [left, right].flatMap(({ slots }) => findColumn(slots, name, dialect) ?? []);
    // BY NAME fills in nulls, so that either side may lack the column.
    if (!sameColumns && matches.length > 1 && matches.some(({ certain }) => !certain)) return unsettled(name, both);
    return matches.length > 0 ? allOf(matches.map((match) => match.step)) : undefined;
  };
  const isNew = (slot: Slot) => isField(slot) && fieldsNamed(left.slots, slot.name ?? '', dialect).length === 0;
  const fields = [...left.slots, ...right.slots.filter(isNew)].filter(isField);

  const paired = fields.map((field) => ({ ...field, step: find(field.name ?? '') ?? field.step }));
  return [...mergedRest(both, find), ...paired];
}
