import { datasetKey } from '../trace-path.js';
import { namesOf, sameDataset, withoutFacets } from './dataset-names.js';
import type { DatasetTraits } from './dataset-traits.js';
import { emittedInputs } from './emitted.js';
import type { Read } from './graph.js';
import type { History, Write } from './history.js';
import { datasetOf, isInlined, type OutputSql } from './run-sql.js';
import type { RunDataset } from './runs.js';

/** What a run declares, what only its SQL names, and real datasets that only its column facet names. */
export function recordedInputs(
  write: Write,
  sql: OutputSql,
  read: Read,
  history: History,
  traits: DatasetTraits,
): RunDataset[] {
  const { run, output } = write;
  const declared = run.inputs.filter((input) => !isInlined(input, run));
  if (sql.statements) {
    // Parsed SQL names every table that this output reads, so what else a facet names can only be a CTE.
    const queried = sql.statements
      .flatMap(({ reads }) => reads)
      .flatMap((relation) => datasetOf(relation, write, history) ?? []);
    return [...declared.filter((input) => !run.outputs.some((own) => sameDataset(own, input))), ...queried];
  }
  const keys = new Set(declared.flatMap(namesOf).map(datasetKey));
  const fields = emittedInputs(output);
  const others = new Map(fields.map((field) => [datasetKey(field), history.names.named(withoutFacets(field))]));
  const isReal = (other: RunDataset): boolean =>
    other.table !== '' && Boolean(traits.originOf(other) ?? history.lastWrite(other, read.at, read.reader));
  return [...declared, ...[...others].flatMap(([key, other]) => (!keys.has(key) && isReal(other) ? other : []))];
}
