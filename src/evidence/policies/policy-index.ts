import { remembered } from '../../base/collections.js';
import { canonicalJson } from '../../base/json.js';
import { fitsPattern } from '../../base/names.js';
import type { CatalogSettings, DefinedPolicy, TableAccess } from '../../format/generated/types.js';
import { type Gap, gap } from '../../format/notices.js';
import { type TrinoTable, trinoTable } from '../catalog/dataset-names.js';
import { fullName } from '../catalog/full-name.js';
import { type DatasetName, datasetKey } from '../trace-path.js';
import type { PolicyExport, Selector, TableRule, ZoneTables } from './ranger-policies.js';

export interface AccessLookup {
  access: TableAccess;
  gap?: Gap;
}

const LEVELS = ['table', 'schema', 'catalog'] as const;
const VARIABLE = /\$\{\{[^{}]*\}\}|\{[^{}]*\}/g;

export function withoutPolicies(coverage: TableAccess['coverage']): TableAccess {
  return { coverage, trino_table: null, policies: [], not_evaluated: [], members: [] };
}

/** Finds the policies that are defined for a dataset. Each dataset is worked out once. */
export class PolicyIndex {
  readonly supplied: boolean;
  readonly #exports: readonly PolicyExport[];
  readonly #rules: TableRule[];
  readonly #settings: CatalogSettings;
  readonly #known = new Map<string, AccessLookup>();

  constructor(exports: readonly PolicyExport[], settings: CatalogSettings) {
    this.supplied = exports.length > 0;
    this.#exports = exports;
    this.#rules = exports.flatMap(({ rules }) => rules);
    this.#settings = settings;
  }

  find(dataset: DatasetName): AccessLookup {
    return remembered(this.#known, datasetKey(dataset), () => this.#search(dataset));
  }

  #search(dataset: DatasetName): AccessLookup {
    if (!this.supplied) return { access: withoutPolicies('not_supplied') };
    const target = trinoTable(dataset, this.#settings);
    // Unless a policy names a catalog like the database, "no policy" could just be the wrong catalog.
    if (!target || (target.assumed && !this.#rules.some(({ catalog }) => picksOut(catalog, target.catalog))))
      return { access: withoutPolicies('unknown'), gap: unmapped(dataset) };

    const found = new Map<string, DefinedPolicy>();
    const open = new Set<string>();
    for (const rule of this.#exports.flatMap((one) => rulesInForce(one, target, open))) {
      const verdicts = LEVELS.map((level) => selects(rule[level], target[level]));
      if (verdicts.includes('no')) continue;
      const policy = { ...rule.policy, scope: scopeOf(rule, target) };
      if (verdicts.includes('maybe')) open.add(`the policy "${policy.name}", whose resource holds a variable`);
      else found.set(canonicalJson({ ...policy, member: null }), policy);
    }
    if (this.#exports.some(({ hasTagPolicies }) => hasTagPolicies)) open.add('tag-based policies');
    const policies = [...found.values()];
    const name = fullName([target.catalog, target.schema, target.table]);
    return {
      access: {
        coverage: this.#coverage(policies),
        trino_table: { name, matched_by: target.assumed ? 'name' : 'setting' },
        policies,
        not_evaluated: [...open],
        members: this.#exports.map(({ member }) => member),
      },
    };
  }

  #coverage(policies: DefinedPolicy[]): TableAccess['coverage'] {
    if (policies.some(({ scope }) => scope === 'table' || scope === 'schema')) return 'specific';
    if (this.#exports.some(({ gaps }) => gaps.length > 0)) return 'unknown';
    return policies.length > 0 ? 'catch_all' : 'none';
  }
}

/**
 * A zone's rules hold only for its tables, and there they replace all others. The rules of a zone whose tables the
 * export does not list are kept. What is set aside for a table is named in `open`.
 */
function rulesInForce({ rules, zones }: PolicyExport, target: TrinoTable, open: Set<string>): TableRule[] {
  const verdicts = (tables: ZoneTables) => LEVELS.map((level) => selects(tables[level], target[level]));
  const around = zones.filter(({ tables }) => tables.some((one) => !verdicts(one).includes('no')));
  for (const { name } of around) open.add(`policies outside the security zone "${name}", which do not apply within it`);
  const holdsWhole = (one: ZoneTables) => one.allColumns && verdicts(one).every((verdict) => verdict === 'yes');
  const whole = around.find(({ tables }) => tables.some(holdsWhole));
  if (whole) return rules.filter(({ zone }) => zone === whole.name);
  const elsewhere = new Set(zones.filter((zone) => !around.includes(zone)).map(({ name }) => name));
  return rules.filter(({ zone }) => zone === null || !elsewhere.has(zone));
}

function fits(pattern: string, name: string): boolean {
  return fitsPattern(pattern.toLowerCase(), name.toLowerCase());
}

function selects({ values, excludes }: Selector, name: string): 'yes' | 'no' | 'maybe' {
  if (values.some((value) => fits(value, name))) return excludes ? 'no' : 'yes';
  if (values.some((value) => value.includes('{') && fits(value.replace(VARIABLE, '*'), name))) return 'maybe';
  return excludes ? 'yes' : 'no';
}

/** Whether the selector picks the name out, rather than taking everything or everything else. */
function picksOut({ values, excludes }: Selector, name: string): boolean {
  return !excludes && values.some((value) => /[^*?]/.test(value) && fits(value, name));
}

function scopeOf(rule: TableRule, target: TrinoTable): DefinedPolicy['scope'] {
  return LEVELS.find((level) => picksOut(rule[level], target[level])) ?? 'all';
}

function unmapped({ namespace }: DatasetName): Gap {
  return gap(
    'TRINO_CATALOG_UNMAPPED',
    namespace,
    `No policies could be matched to tables of ${namespace}, since their names in Trino are unknown.`,
    `Set catalog.trino_catalogs["${namespace}"] to its Trino catalog. Table names must include the schema.`,
  );
}
