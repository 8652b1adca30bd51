import { distinct } from '../../base/collections.js';
import { mayCarryAmount } from '../../format/roles.js';
import { datasetKey } from '../trace-path.js';
import { withEarlierRows } from './earlier-rows.js';
import { EARLIER, type Hop, type HopInput, type LineageNode, ROWS } from './graph.js';
import { hopFromSql } from './hop.js';
import type { NodeColumns } from './node-columns.js';
import { copiedTable, type PickedWrite } from './picked-rows.js';
import { isSelective, type RowPick, withoutValues } from './sql/row-pick.js';
import type { SqlColumn } from './sql/statement.js';
import { IN_POSSIBLE_BRANCH } from './sql/steps.js';

/** Where the pick cannot be followed, any one of several amounts may be another fact's, here and upstream. */
function unfollowedHop(hop: Hop, node: LineageNode, pick: RowPick): Hop {
  const isBlind = isSelective(pick);
  const amounts = hop.inputs.filter((input) => mayCarryAmount(input) && !input.kept);
  const doubts = isBlind && distinct(amounts.map(({ node, column }) => `${datasetKey(node)}\0${column}`)).length > 1;
  const inputs = hop.inputs.map(
    (input): HopInput => ({
      ...input,
      ...(doubts && amounts.includes(input) && { possible: true }),
      // The table's earlier rows have the same columns, and the reader selects by those.
      pick: {
        tests: input.node === node.inputs.get(EARLIER) ? withoutValues(pick).tests : [],
        takesOne: false,
        isBlind,
      },
    }),
  );
  return { ...hop, inputs };
}

function pickedColumns(outputs: NonNullable<PickedWrite['outputs']>, column: string): SqlColumn[] {
  return outputs.map(({ output, fate }) => {
    const result = column === ROWS ? output.rows() : output.column(column);
    if (result.status !== 'resolved' || fate === 'certain') return result;
    return {
      ...result,
      expression: result.expression && `${result.expression} ${IN_POSSIBLE_BRANCH}`,
      inputs: result.inputs.map((input) => ({ ...input, possible: true })),
      filters: result.filters.map((filter) => ({ ...filter, possible: true })),
    };
  });
}

/** The hop of a column, less what cannot give the picked rows. `whole` is its hop for all rows. */
export function pickedHop(whole: Hop, node: LineageNode, column: string, pick: RowPick, columns: NodeColumns): Hop {
  if (whole.basis === 'declared' && copiedTable(node) && whole.inputs.length === 1)
    return { ...whole, inputs: whole.inputs.map((input) => ({ ...input, pick })) };
  const isPlainSql = whole.basis === 'parsed' && whole.gaps.length === 0 && whole.findings.length === 0;
  const picked = isPlainSql ? columns.picked.of(node, pick) : null;
  const own = picked?.outputs && hopFromSql(node, pickedColumns(picked.outputs, column), columns);
  if (!picked?.outputs || !own || 'reason' in own) return unfollowedHop(whole, node, pick);

  // Which of a table's versions holds the rows is judged as for any column, unless only the earlier one can.
  const inputs = withEarlierRows(node, column, own, columns).inputs.flatMap((input): HopInput | [] => {
    if (!input.kept) return input;
    return picked.fromEarlier ? { ...input, pick, ...(!picked.fromOwn && { sameRows: true }) } : [];
  });
  return { ...own, inputs };
}
