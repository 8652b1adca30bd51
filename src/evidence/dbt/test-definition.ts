import { asObject, asText, type JsonObject } from '../../base/json.js';
import { present } from '../../base/wording.js';
import { CAVEATS } from '../checks/caveats.js';
import { asFigure, type ReadCheck } from '../checks/read-report.js';
import { type DbtNodes, parentsOf, testedNode, texts, throughEphemerals, typeOfId } from './manifest.js';

export type DbtDefinition = Pick<
  ReadCheck,
  'name' | 'scope' | 'targets' | 'columns' | 'threshold' | 'notes' | 'aliases' | 'id' | 'testType'
> & {
  /** Whether the test can pass with failing rows, which dbt then reports as 0. */
  tolerant: boolean;
};

const ANY_FAILURE = '!= 0';

export function freshnessThreshold(criteria: JsonObject): string | null {
  const limit = (verb: string, age: unknown) => {
    const count = asFigure(asObject(age).count);
    const period = asText(asObject(age).period);
    return count && period && `${verb} after ${count} ${period}${count === '1' ? '' : 's'}`;
  };
  return present(limit('warns', criteria.warn_after), limit('fails', criteria.error_after)).join(', ') || null;
}

function testLimits(config: JsonObject): { threshold: string; tolerant: boolean } {
  const warnIf = asText(config.warn_if) ?? ANY_FAILURE;
  const errorIf = asText(config.error_if) ?? ANY_FAILURE;
  const onlyWarns = asText(config.severity)?.toLowerCase() === 'warn';
  const limits = present(
    (onlyWarns || warnIf !== errorIf) && `warns if ${warnIf}`,
    !onlyWarns && `fails if ${errorIf}`,
  );
  const strict = (limit: string) => /^(?:!=|>)0$/.test(limit.replaceAll(' ', ''));
  return { threshold: limits.join(', '), tolerant: !strict(warnIf) && (onlyWarns || !strict(errorIf)) };
}

function columnsOf(test: JsonObject): string[] {
  const kwargs = asObject(asObject(test.test_metadata).kwargs);
  const single = asText(test.column_name) ?? asText(kwargs.column_name);
  return (single ? [single] : texts(kwargs.combination_of_columns)).map((name) =>
    name.replace(/^["`[](.+)["`\]]$/, '$1'),
  );
}

/** What the manifest says about a test, unit test or source freshness check. Without one, only its name is known. */
export function definitionOf(id: string, manifest: DbtNodes | undefined): DbtDefinition {
  const type = typeOfId(id);
  const node = manifest?.nodes.get(id);
  const parts = id.split('.');
  const name =
    type === 'source'
      ? `freshness:${parts.slice(2).join('.')}`
      : (asText(node?.name) ?? parts[type === 'unit_test' ? 3 : 2] ?? id);
  const scope = type === 'unit_test' ? 'logic' : 'table';
  const bare: DbtDefinition = {
    name,
    scope,
    id,
    aliases: [id],
    targets: [],
    columns: [],
    threshold: null,
    notes: [],
    testType: null,
    tolerant: type === 'test',
  };
  if (!manifest || !node) return bare;
  const named = (ids: string[]) =>
    ids.map((one) => manifest.tableNames.get(one) ?? []).filter((names) => names.length > 0);
  if (type === 'source')
    return { ...bare, targets: named([id]), threshold: freshnessThreshold(asObject(node.freshness)) };
  if (type === 'unit_test') return { ...bare, targets: named(parentsOf(node)) };
  const tested = testedNode(node, manifest);
  const columns = tested ? columnsOf(node) : [];
  const config = asObject(node.config);
  return {
    ...bare,
    ...testLimits(config),
    scope: columns.length > 0 ? 'column' : 'table',
    targets: named(tested ? [tested] : throughEphemerals(parentsOf(node), manifest)),
    columns,
    testType: asText(asObject(node.test_metadata).name) ?? null,
    notes: present(config.where !== undefined && CAVEATS.condition),
  };
}
