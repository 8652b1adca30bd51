import { mayBeSameTable } from '../../base/names.js';
import { mayCarryAmount } from '../../format/roles.js';
import { hasName, tableNamesOf } from './dataset-names.js';
import { emittedColumns, emittedFor } from './emitted.js';
import type { Write } from './history.js';
import type { OutputSql } from './run-sql.js';
import type { SqlRelation, SqlStatement } from './sql/statement.js';

const differs = (a: string | null, b: string): boolean => a !== null && a.toLowerCase() !== b.toLowerCase();

function statementShifts(statement: SqlStatement, isOwn: (relation: SqlRelation) => boolean): boolean {
  if (statement.writes !== 'merge' && !statement.reads.some(isOwn)) return false;
  const { names } = statement.resolve(() => ({ names: [], complete: false })).columns;
  const output = statement.resolve((relation) => ({ names: isOwn(relation) ? names : [], complete: false }));
  return names.some((name) => {
    const result = output.column(name);
    if (result.status !== 'resolved') return result.status === 'unresolved';
    return result.inputs.some((input) => mayCarryAmount(input) && isOwn(input.relation) && differs(input.column, name));
  });
}

/** Whether a write may fill a column from another column of its own table. Doing that twice is not doing it once. */
export function shiftsColumns({ output }: Write, { statements = [] }: OutputSql): boolean {
  const isOwn = ({ parts }: SqlRelation): boolean =>
    tableNamesOf(output).some((name) => mayBeSameTable(name, parts.join('.')));
  const facetShifts = (name: string): boolean =>
    emittedFor(output, name).inputs.some(
      (input) => mayCarryAmount(input) && hasName(output, input) && differs(input.column, name),
    );
  if (statements.length === 0) return emittedColumns(output).some(facetShifts);
  return statements.some((statement) => statementShifts(statement, isOwn));
}
