import { distinct } from '../../base/collections.js';
import { asObject, asObjects, asText, type JsonObject } from '../../base/json.js';
import { matchName } from '../../base/names.js';
import { joined } from '../../base/wording.js';
import type { Role } from '../../format/generated/types.js';
import type { DatasetName } from '../trace-path.js';
import type { RunDataset } from './runs.js';

export interface EmittedInput extends DatasetName {
  column: string;
  role: Role;
}

const INDIRECT = new Map<string, Role>([
  ['JOIN', 'join'],
  ['GROUP_BY', 'group'],
  ['FILTER', 'filter'],
  ['CONDITIONAL', 'condition'],
  ['WINDOW', 'window'],
  ['SORT', 'window'],
]);

function rolesOf(input: JsonObject, column: JsonObject): Role[] {
  const roles = asObjects(input.transformations).map((step): Role => {
    if (asText(step.type)?.toUpperCase() === 'DIRECT') return 'value';
    return INDIRECT.get(asText(step.subtype)?.toUpperCase() ?? '') ?? 'unknown';
  });
  if (roles.length > 0) return distinct(roles);
  // The older style says IDENTITY or MASKED. A home-made AGGREGATE does not tell the amount from what it is grouped by.
  const older = asText(input.transformationType) ?? asText(column.transformationType) ?? '';
  return [/^(IDENTITY|MASKED|DIRECT)$/i.test(older) ? 'value' : 'unknown'];
}

function inputsOf(listed: unknown, column: JsonObject, output: RunDataset): EmittedInput[] {
  return asObjects(listed).flatMap((input) => {
    const namespace = asText(input.namespace) ?? output.namespace;
    const table = asText(input.name) ?? asText(input.dataset) ?? '';
    return rolesOf(input, column).map((role) => ({ namespace, table, column: asText(input.field) ?? '', role }));
  });
}

const columnsOf = (output: RunDataset): JsonObject => asObject(asObject(output.facets.columnLineage).fields);

export function emittedColumns(output: RunDataset): string[] {
  return Object.keys(columnsOf(output));
}

/** The inputs that select the rows of the whole output. */
export function emittedRowInputs(output: RunDataset): EmittedInput[] {
  return inputsOf(asObject(output.facets.columnLineage).dataset, {}, output);
}

/** The facet's own name for a column, unless it has none or several. */
export function emittedName(output: RunDataset, column: string): string | undefined {
  if (Object.hasOwn(columnsOf(output), column)) return column;
  const [name, second] = matchName(column, emittedColumns(output), String);
  return second === undefined ? name : undefined;
}

/** Every input that the facet names, for a column or for the rows. */
export function emittedInputs(output: RunDataset): EmittedInput[] {
  return [...emittedColumns(output).flatMap((name) => emittedFor(output, name).inputs), ...emittedRowInputs(output)];
}

/** What the run's own column facet says of a column. */
export function emittedFor(output: RunDataset, name: string): { inputs: EmittedInput[]; transform: string | null } {
  const column = asObject(columnsOf(output)[name]);
  const descriptions = [column, ...asObjects(column.inputFields)].flatMap((part) => [
    asText(part.transformationDescription),
    ...asObjects(part.transformations).map((step) => asText(step.description)),
  ]);
  const kinds = asObjects(column.inputFields).flatMap((input) => [
    asText(input.transformationType) ?? asText(column.transformationType),
    ...asObjects(input.transformations).map((step) => (step.type === 'DIRECT' ? asText(step.subtype) : undefined)),
  ]);
  return {
    inputs: inputsOf(column.inputFields, column, output),
    transform: joined(distinct(descriptions), '; ') || joined(distinct(kinds), '; ') || null,
  };
}
