import { distinct, remembered } from '../../base/collections.js';
import { fitsPattern } from '../../base/names.js';
import type { CatalogColumn, CatalogTable, CatalogTag, PersonalData } from '../../format/generated/types.js';
import type { PathTable } from '../trace-path.js';
import { columnsNamed, columnsTouched } from './columns.js';
import { nameParts } from './full-name.js';

export type ColumnGroups = Omit<PersonalData, 'status'>;

const ABOUT_PERSONS = /^(?:pii|personal ?data)$/;
const DENIAL = /^(?:non|not(?!es?$)|no(?:$|[ _-]|pii|personal))/;

// An entry belongs to one catalog, and so to one list of tags. Each is searched once for all mart columns.
const personalColumns = new WeakMap<CatalogTable, CatalogColumn[]>();

export function noColumns(): ColumnGroups {
  return { on_path: [], possibly_on_path: [], not_carried: [], unclassified: [], otherwise_classified: [] };
}

/** Adds one table's columns to the groups. `entry` is undefined where the catalog does not describe the table. */
export function classifyColumns(
  groups: ColumnGroups,
  step: PathTable,
  entry: CatalogTable | undefined,
  personalTags: readonly string[],
): void {
  const add = (group: keyof ColumnGroups, column: string | null, tags: CatalogTag[]) =>
    groups[group].push({ namespace: step.namespace, table: step.table, column, tags, member: entry?.member ?? null });
  const personal = (tags: CatalogTag[]) => tags.filter((tag) => personalTags.some((wanted) => marks(wanted, tag)));
  const read = distinct(step.columns.map(({ name }) => name));
  const touched = new Set(entry ? read.flatMap((name) => columnsTouched(entry, name)) : []);

  if (entry && personal(entry.tags).length > 0) add('possibly_on_path', null, personal(entry.tags));
  const isTagged = ({ tags }: CatalogColumn): boolean => personal(tags).length > 0;
  const tagged = entry ? remembered(personalColumns, entry, () => entry.columns.filter(isTagged)) : [];
  for (const column of tagged) {
    const tags = personal(column.tags);
    if (touched.has(column) && tags.some(({ confirmed }) => confirmed)) add('on_path', column.name, tags);
    else add(touched.has(column) || !step.columnsKnown ? 'possibly_on_path' : 'not_carried', column.name, tags);
  }

  for (const name of read) {
    const around = entry ? columnsTouched(entry, name).flatMap(({ tags }) => tags) : [];
    if (personal(around).length > 0) continue;
    const tags = entry ? columnsNamed(entry, name).flatMap((column) => column.tags) : [];
    const classified = tags.some((tag) => personalTags.some((wanted) => isSibling(wanted, tag)));
    add(classified ? 'otherwise_classified' : 'unclassified', name, tags);
  }
  if (!step.columnsKnown || (!entry && read.length === 0)) add('unclassified', null, []);
}

function marks(wanted: string, { name }: CatalogTag): boolean {
  const pattern = wanted.toLowerCase();
  const tag = name.toLowerCase();
  return fitsPattern(pattern, tag) || tag.startsWith(`${pattern}.`);
}

/** `PII.None` beside `PII.Sensitive` shows that someone decided. `Tier.Tier1` says nothing about personal data. */
function isSibling(wanted: string, tag: CatalogTag): boolean {
  const [family = '', ...below] = nameParts(tag.name.toLowerCase());
  // A bank's own `PII.Email` is hardly a decision that the column is not personal.
  if (ABOUT_PERSONS.test(family) && !DENIAL.test(below.join('.'))) return false;
  return tag.confirmed && tag.source === 'classification' && family === nameParts(wanted.toLowerCase())[0];
}
