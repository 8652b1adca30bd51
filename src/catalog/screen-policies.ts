import { EvidenceError } from '../model/errors.js';
import { asObject, isObject, jsonBytes } from '../model/json.js';
import type { InputFile, Screened } from '../model/source-file.js';
import { AllowList, parseJson, type Shape } from './allow-list.js';

export const POLICY_FORMS = "Ranger's JSON export, a list of its policies, or a plugin's policy cache";

const RESOURCES: Shape = { '*': { values: ['text'], isExcludes: 'flag', isRecursive: 'flag' } };
// A condition's values are addresses and scripts. That there is one is all an answer needs.
const CONDITIONS: Shape = [{ type: 'text' }];
const ITEMS: Shape = [
  {
    accesses: [{ type: 'text', isAllowed: 'flag' }],
    users: ['account'],
    groups: ['account'],
    roles: ['account'],
    conditions: CONDITIONS,
    delegateAdmin: 'flag',
    dataMaskInfo: { dataMaskType: 'text', valueExpr: 'text', conditionExpr: 'text' },
    rowFilterInfo: { filterExpr: 'text' },
  },
];
const POLICY: Shape = {
  id: 'number',
  guid: 'text',
  version: 'number',
  name: 'text',
  service: 'text',
  serviceType: 'text',
  isEnabled: 'flag',
  policyType: 'number',
  policyPriority: 'number',
  resources: RESOURCES,
  additionalResources: [RESOURCES],
  policyItems: ITEMS,
  denyPolicyItems: ITEMS,
  allowExceptions: ITEMS,
  denyExceptions: ITEMS,
  dataMaskPolicyItems: ITEMS,
  rowFilterPolicyItems: ITEMS,
  validitySchedules: [{ startTime: 'text', endTime: 'text', timeZone: 'text' }],
  conditions: CONDITIONS,
  zoneName: 'text',
  isDenyAllElse: 'flag',
};
const EXPORT: Shape = {
  metaDataInfo: { 'Export time': 'text', 'Ranger apache version': 'text' },
  serviceName: 'text',
  policyVersion: 'number',
  policyUpdateTime: 'text',
  totalCount: 'number',
  policies: [POLICY],
  tagPolicies: { serviceName: 'text', policies: [POLICY] },
};

/** What may be stored of Ranger policies. Throws INPUT_UNREADABLE. */
export function screenPolicies(file: InputFile): Screened {
  const parsed = parseJson(file, POLICY_FORMS);
  const content = isObject(parsed) && isObject(parsed.resources) ? [parsed] : parsed;
  const policies = Array.isArray(content) ? content : asObject(content).policies;
  const refusal = (problem: string) =>
    new EvidenceError('INPUT_UNREADABLE', `${file.name}: ${problem}. Supply ${POLICY_FORMS}.`);
  if (!Array.isArray(policies)) throw refusal('there is no list of policies');
  const stray = policies.findIndex((policy) => !isObject(asObject(policy).resources));
  if (stray >= 0) throw refusal(`policy ${stray + 1} has no resources`);
  const list = new AllowList(file.name);
  const kept = list.keep(content, Array.isArray(content) ? [POLICY] : EXPORT);
  return { bytes: jsonBytes(kept), extension: 'json', removed: list.removed };
}
