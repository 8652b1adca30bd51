import { distinct } from '../../base/collections.js';
import { asObject, asObjects, asText } from '../../base/json.js';
import { fitsPattern } from '../../base/names.js';
import type { DatasetName } from '../trace-path.js';
import type { RunDataset } from './runs.js';
import { areNear, spellingOf } from './spelling.js';

const identities = new WeakMap<RunDataset, string[]>();

/** A dataset that is known only by its name. */
export function withoutFacets({ namespace, table }: DatasetName): RunDataset {
  return { namespace, table, facets: {} };
}

/** A dataset's own name and its `symlinks`. */
export function statedNamesOf(dataset: RunDataset): DatasetName[] {
  const links = asObjects(asObject(dataset.facets.symlinks).identifiers).flatMap((link) => {
    const table = asText(link.name);
    return table ? [{ namespace: asText(link.namespace) ?? '', table }] : [];
  });
  return [{ namespace: dataset.namespace, table: dataset.table }, ...links];
}

/** Every name that the dataset is known to have, its own first. */
export function namesOf(dataset: RunDataset): DatasetName[] {
  return [...statedNamesOf(dataset), ...(dataset.otherNames ?? [])];
}

export function tableNamesOf(dataset: RunDataset): string[] {
  return namesOf(dataset).map(({ table }) => table);
}

/** Equal for two spellings of one table, and for a folder and its partitions. */
export function identityOf(name: DatasetName): string {
  const { scheme, host, isPath, parts } = spellingOf(name);
  return `${scheme}://${host}\0${parts.join(isPath ? '/' : '.')}`;
}

export function identitiesOf(dataset: RunDataset): string[] {
  const known = identities.get(dataset) ?? distinct(namesOf(dataset).map(identityOf)).sort();
  identities.set(dataset, known);
  return known;
}

export function partitionsOf(name: DatasetName): string[] {
  return name.table.includes('=') ? spellingOf(name).partitions : [];
}

export function hasName(dataset: RunDataset, name: DatasetName): boolean {
  return identitiesOf(dataset).includes(identityOf(name));
}

export function sameDataset(a: RunDataset, b: RunDataset): boolean {
  return identitiesOf(a).some((identity) => identitiesOf(b).includes(identity));
}

/** As the mapping's `aliases` write it. */
export function fullName({ namespace, table }: DatasetName): string {
  return `${namespace}/${table}`;
}

/** Whether a pattern in the mapping, such as `raw.*`, fits one of the dataset's names or the end of one. */
export function fitsTable(pattern: string, dataset: RunDataset): boolean {
  const lower = pattern.toLowerCase();
  const names = tableNamesOf(dataset).map((table) => table.toLowerCase());
  return names.some((name) => fitsPattern(lower, name) || fitsPattern(`*.${lower}`, name));
}

/** Whether two names are one table, or may be. */
export function sameOrNear(a: DatasetName, b: DatasetName): boolean {
  return identityOf(a) === identityOf(b) || areNear(spellingOf(a), spellingOf(b));
}
