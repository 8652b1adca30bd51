import { asArray, asNumber, asObject, asObjects, asText, isObject, type JsonObject } from '../../base/json.js';
import { parseJson } from '../../base/json-documents.js';
import type { SourceFile } from '../../base/source-file.js';
import type { DefinedPolicy } from '../../format/generated/types.js';
import { type Gap, gap } from '../../format/notices.js';
import { POLICY_FORMS } from './screen-policies.js';

export interface Selector {
  values: string[];
  excludes: boolean;
}

/** One set of tables that an enabled policy names, and what the policy defines for them. */
export interface TableRule {
  catalog: Selector;
  schema: Selector;
  table: Selector;
  policy: Omit<DefinedPolicy, 'scope'>;
  zone: string | null;
}

/** One set of tables in a security zone. */
export interface ZoneTables {
  catalog: Selector;
  schema: Selector;
  table: Selector;
  allColumns: boolean;
}

export interface PolicyExport {
  member: string;
  rules: TableRule[];
  /** The security zones whose resources the export lists. */
  zones: { name: string; tables: ZoneTables[] }[];
  hasTagPolicies: boolean;
  /** Why the export cannot show that a table has no policy. */
  gaps: Gap[];
}

const KINDS = ['access', 'mask', 'row_filter'] as const;
const TABLE_LEVELS = ['catalog', 'schema', 'table', 'column'];
const DEFAULT_PAGE_SIZE = 200;

export function readPolicies(file: SourceFile): PolicyExport {
  const content = parseJson(file, POLICY_FORMS);
  const envelope = asObject(content);
  // A plugin's cache keeps the policies of each security zone apart.
  const zones = Object.entries(asObject(envelope.securityZones));
  const policies: JsonObject[] = [
    ...asObjects(Array.isArray(content) ? content : envelope.policies),
    ...zones.flatMap(([zoneName, zone]) =>
      asObjects(asObject(zone).policies).map((policy) => ({ ...policy, zoneName })),
    ),
  ];
  const enabled = (policy: JsonObject) => policy.isEnabled !== false;
  const hasResource = (resource: string) => (policy: JsonObject) => resource in asObject(policy.resources);
  const gaps: Gap[] = [];
  const total = asNumber(envelope.totalCount) ?? 0;
  if (total > policies.length) gaps.push(incomplete(file, `holds ${policies.length} of ${total} policies`));
  if (Array.isArray(content) && policies.length === DEFAULT_PAGE_SIZE)
    gaps.push(incomplete(file, `holds exactly ${DEFAULT_PAGE_SIZE} policies, where Ranger's list stops by default`));
  const forTrino = (policy: JsonObject) => hasResource('catalog')(policy) || policy.serviceType === 'trino';
  if (!policies.some(forTrino) && !policies.every(hasResource('tag'))) gaps.push(notTrino(file));
  const tagPolicies = [...asObjects(asObject(envelope.tagPolicies).policies), ...policies.filter(hasResource('tag'))];
  return {
    member: file.member,
    rules: policies.filter(enabled).flatMap((policy) => rulesOf(policy, file.member)),
    zones: zones.flatMap(([name, zone]) => {
      const resources = asObjects(asObject(zone).resources);
      return resources.length > 0 ? { name, tables: resources.filter(namesTables).map(zoneTables) } : [];
    }),
    hasTagPolicies: tagPolicies.some(enabled),
    gaps,
  };
}

/** A zone may also hold users, functions and the like. One that stops at a catalog or a schema holds its tables. */
function namesTables(resources: JsonObject): boolean {
  return 'catalog' in resources && Object.keys(resources).every((level) => TABLE_LEVELS.includes(level));
}

function zoneTables(resources: JsonObject): ZoneTables {
  const level = (name: string): Selector =>
    selectorOf({ values: resources[name] }) ?? { values: ['*'], excludes: false };
  const allColumns = level('column').values.includes('*');
  return { catalog: level('catalog'), schema: level('schema'), table: level('table'), allColumns };
}

function rulesOf(policy: JsonObject, member: string): TableRule[] {
  const defined = definitionOf(policy, member);
  if (!defined) return [];
  return asObjects([policy.resources, ...asArray(policy.additionalResources)]).flatMap((resources) => {
    const [catalog, schema, table] = [resources.catalog, resources.schema, resources.table].map(selectorOf);
    // A policy that stops at a catalog or a schema governs that object, not the tables in it.
    if (!catalog || !schema || !table) return [];
    const { values = [], excludes = false } = selectorOf(resources.column) ?? {};
    const zone = asText(policy.zoneName) || null;
    return [{ catalog, schema, table, zone, policy: { ...defined, columns: values, columns_excluded: excludes } }];
  });
}

/** Undefined for a policy that grants, denies, masks and filters nothing. */
function definitionOf(policy: JsonObject, member: string) {
  const kind = KINDS[asNumber(policy.policyType) ?? 0];
  const access = kind === 'access' ? asObjects([policy.policyItems, policy.denyPolicyItems].flatMap(asArray)) : [];
  const masking = kind === 'mask' ? asObjects(policy.dataMaskPolicyItems) : [];
  const filtering = kind === 'row_filter' ? asObjects(policy.rowFilterPolicyItems) : [];
  const masks = masking.flatMap((item) => {
    const info = asObject(item.dataMaskInfo);
    const type = asText(info.dataMaskType) ?? 'MASK_NONE';
    return type === 'MASK_NONE' ? [] : [{ type, expression: asText(info.valueExpr) ?? null, applies_to: who(item) }];
  });
  const row_filters = filtering.flatMap((item) => {
    const expression = asText(asObject(item.rowFilterInfo).filterExpr)?.trim();
    return expression ? [{ expression, applies_to: who(item) }] : [];
  });
  const closed = kind === 'access' && policy.isDenyAllElse === true;
  if (!kind || (access.length + masks.length + row_filters.length === 0 && !closed)) return undefined;

  const conditional = (holder: JsonObject) =>
    asArray(holder.conditions).length > 0 || asText(asObject(holder.dataMaskInfo).conditionExpr) !== undefined;
  const exceptions = [policy.allowExceptions, policy.denyExceptions].flatMap(asArray).length;
  const not_evaluated: DefinedPolicy['not_evaluated'] = [];
  if (asArray(policy.validitySchedules).length > 0) not_evaluated.push('schedule');
  if ([policy, ...access, ...masking, ...filtering].some(conditional)) not_evaluated.push('conditions');
  if (asText(policy.zoneName)) not_evaluated.push('zone');
  if (exceptions > 0 || masks.length < masking.length || row_filters.length < filtering.length)
    not_evaluated.push('exemptions');
  const name = asText(policy.name) ?? '(unnamed)';
  return { name, service: asText(policy.service) ?? null, kind, masks, row_filters, not_evaluated, member };
}

function selectorOf(resource: unknown): Selector | undefined {
  if (!isObject(resource)) return undefined;
  const values = asArray(resource.values).flatMap((value) => asText(value) ?? []);
  return values.length > 0 ? { values, excludes: resource.isExcludes === true } : undefined;
}

function who(item: JsonObject): string[] {
  return ['user', 'group', 'role'].flatMap((type) => asArray(item[`${type}s`]).map((name) => `${type}:${name}`));
}

function incomplete(file: SourceFile, problem: string): Gap {
  const remedy = "Supply Ranger's JSON export or the plugin's policy cache, which are not paged.";
  return gap('POLICIES_INCOMPLETE', file.name, `${file.name} ${problem}, so some may be missing.`, remedy);
}

function notTrino(file: SourceFile): Gap {
  const message = `${file.name} holds no Trino policies, and those of other services are not evaluated.`;
  return gap('POLICIES_NOT_TRINO', file.name, message, 'Export the policies of the Trino service.');
}
