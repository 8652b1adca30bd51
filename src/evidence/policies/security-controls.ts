import { distinct, remembered } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import { listed } from '../../base/wording.js';
import type { PersonalData, SecurityControls, SensitiveContent, TableControls } from '../../format/generated/types.js';
import { distinctNotices, type Finding, finding, type Gap, type Remarks } from '../../format/notices.js';
import type { Catalog } from '../catalog/catalog.js';
import { type ColumnGroups, classifyColumns, noColumns } from '../catalog/personal-data.js';
import { type DatasetName, datasetKey, type PathTable, type TracePath } from '../trace-path.js';
import { controlsSummary } from './controls-summary.js';
import { withoutPolicies } from './policy-index.js';

export interface ControlsAnswer extends Remarks {
  controls: SecurityControls;
}

/** What is the same for all columns of a mart that have one path above them. */
interface PathControls extends Remarks {
  tables: TableControls[];
  /** The columns of the tables upstream of the mart. */
  upstream: ColumnGroups;
}

const PATHS = new WeakMap<Catalog, WeakMap<TracePath, PathControls>>();

/** Personal data, owners and defined access policies on the path of one mart column. */
export function securityControls(catalog: Catalog, path: TracePath, content?: SensitiveContent): ControlsAnswer {
  const known = remembered(PATHS, catalog, () => new WeakMap<TracePath, PathControls>());
  const { tables, upstream, gaps, findings } = remembered(known, path.sibling ?? path, () =>
    pathControls(catalog, path),
  );
  const groups = noColumns();
  const [mart] = path.tables;
  const versions = path.tables.filter(({ namespace, table }) => table === mart?.table && namespace === mart.namespace);
  for (const step of mergeVersions(versions).values()) classify(groups, step, catalog);
  for (const group of Object.keys(groups) as (keyof ColumnGroups)[])
    groups[group] = groups[group].concat(upstream[group]);

  const complete = path.complete && tables.length > 0;
  const personal_data = { status: personalStatus(catalog, groups, complete), ...groups };
  const facts = { path_complete: complete, personal_data, tables, ...(content && { in_bundle: inBundle(content) }) };
  return { controls: { summary: controlsSummary(facts), ...facts }, gaps, findings };
}

function classify(groups: ColumnGroups, step: PathTable, catalog: Catalog): void {
  const entry = step.isFile ? undefined : catalog.tables.find(step).entry;
  classifyColumns(groups, step, entry?.table, catalog.personalDataTags);
}

function pathControls(catalog: Catalog, path: TracePath): PathControls {
  const steps = mergeVersions(path.tables);
  const upstream = noColumns();
  const tables: TableControls[] = [];
  const gaps: Gap[] = [];
  const findings: Finding[] = [];
  for (const step of steps.values()) {
    const { entry, gap: entryGap } = step.isFile ? {} : catalog.tables.find(step);
    const forFile = withoutPolicies(catalog.policies.supplied ? 'not_a_table' : 'not_supplied');
    const { access, gap: accessGap } = step.isFile ? { access: forFile } : catalog.policies.find(step);
    const table: TableControls = {
      namespace: step.namespace,
      table: step.table,
      catalog_entry: entry ? { name: entry.table.name, matched_by: entry.matchedBy } : null,
      owners: entry?.table.owners ?? null,
      member: entry?.table.member ?? null,
      access,
    };
    if (tables.length > 0) classify(upstream, step, catalog);
    tables.push(table);
    gaps.push(...[entryGap, accessGap].filter((notice) => notice !== undefined));
    if (table.owners?.length === 0) findings.push(unowned(step));
    if (access.coverage !== 'none' && access.coverage !== 'catch_all') continue;
    const origins = protectedUpstream(catalog, step, steps);
    if (origins.length > 0) findings.push(policyLost(table, origins));
  }
  return { tables, upstream, gaps: distinctNotices(gaps), findings };
}

/** The answer says where such values are, and repeats no part of them. */
function inBundle({ counts, not_searched }: SensitiveContent): SecurityControls['in_bundle'] {
  return { counts, not_searched: distinct(not_searched.map(({ member }) => member)) };
}

// A path can hold two versions of a table, but the catalog and the policies know only one.
function mergeVersions(tables: readonly PathTable[]): Map<string, PathTable> {
  const merged = new Map<string, PathTable>();
  for (const table of tables) {
    const { columns = [], upstream = [], columnsKnown = true } = merged.get(datasetKey(table)) ?? {};
    merged.set(datasetKey(table), {
      ...table,
      columns: [...columns, ...table.columns],
      upstream: [...upstream, ...table.upstream],
      columnsKnown: columnsKnown && table.columnsKnown,
    });
  }
  return merged;
}

function personalStatus(catalog: Catalog, groups: ColumnGroups, complete: boolean): PersonalData['status'] {
  if (!catalog.tables.supplied) return 'not_supplied';
  if (groups.on_path.length > 0) return 'on_path';
  if (groups.possibly_on_path.length > 0) return 'possibly_on_path';
  if (groups.unclassified.length > 0 || !complete) return 'unclassified';
  return groups.not_carried.length > 0 ? 'not_carried' : 'none_tagged';
}

/** The nearest tables upstream that have a specific policy. */
function protectedUpstream(catalog: Catalog, step: PathTable, steps: Map<string, PathTable>): string[] {
  const found = new Set<string>();
  const reached = new Map(step.upstream.map((dataset) => [datasetKey(dataset), dataset]));
  for (const [key, dataset] of reached) {
    const known = steps.get(key);
    if (!known?.isFile && catalog.policies.find(dataset).access.coverage === 'specific') found.add(dataset.table);
    else for (const next of known?.upstream ?? []) reached.set(datasetKey(next), next);
  }
  return [...found].sort(compareText);
}

function policyLost({ table, access }: TableControls, origins: string[]): Finding {
  const own = access.coverage === 'none' ? 'no policy is' : 'only a catch-all policy is';
  const open = access.not_evaluated.length > 0 ? ` Not evaluated: ${listed(access.not_evaluated)}.` : '';
  const assumed = access.trino_table?.matched_by === 'name' ? ' Its Trino catalog is assumed from its name.' : '';
  return finding(
    'DERIVED_TABLE_WITHOUT_POLICY',
    table,
    `A specific policy is defined for ${listed(origins)}, but ${own} defined for ${table}, which is derived from it.${assumed}${open}`,
    'Define a policy for the derived table, or record why it needs none.',
  );
}

function unowned({ table }: DatasetName): Finding {
  const remedy = 'Give the table or its schema an owner in OpenMetadata.';
  return finding('TABLE_UNOWNED', table, `The catalog records no owner for ${table}.`, remedy);
}
