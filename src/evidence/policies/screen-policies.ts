import { EvidenceError } from '../../base/errors.js';
import { asObject, isObject } from '../../base/json.js';
import { parseJson } from '../../base/json-documents.js';
import type { InputFile, Screened } from '../../base/source-file.js';
import { aFlag, aListOf, aMapOf, aNumber, anAccount, anObject, aText, screenJson } from '../catalog/strict-rules.js';

export const POLICY_FORMS = "Ranger's JSON export, a list of its policies, or a plugin's policy cache";

const RESOURCES = aMapOf(anObject({ values: aListOf(aText), isExcludes: aFlag, isRecursive: aFlag }));
// A condition's values are addresses and scripts. That there is one is all an answer needs.
const CONDITIONS = aListOf(anObject({ type: aText }));
const ITEMS = aListOf(
  anObject({
    accesses: aListOf(anObject({ type: aText, isAllowed: aFlag })),
    users: aListOf(anAccount),
    groups: aListOf(anAccount),
    roles: aListOf(anAccount),
    conditions: CONDITIONS,
    delegateAdmin: aFlag,
    dataMaskInfo: anObject({ dataMaskType: aText, valueExpr: aText, conditionExpr: aText }),
    rowFilterInfo: anObject({ filterExpr: aText }),
  }),
);
const POLICY = anObject({
  id: aNumber,
  guid: aText,
  version: aNumber,
  name: aText,
  service: aText,
  serviceType: aText,
  isEnabled: aFlag,
  policyType: aNumber,
  policyPriority: aNumber,
  resources: RESOURCES,
  additionalResources: aListOf(RESOURCES),
  policyItems: ITEMS,
  denyPolicyItems: ITEMS,
  allowExceptions: ITEMS,
  denyExceptions: ITEMS,
  dataMaskPolicyItems: ITEMS,
  rowFilterPolicyItems: ITEMS,
  validitySchedules: aListOf(anObject({ startTime: aText, endTime: aText, timeZone: aText })),
  conditions: CONDITIONS,
  zoneName: aText,
  isDenyAllElse: aFlag,
});
const POLICIES = aListOf(POLICY);
const EXPORT = anObject({
  metaDataInfo: anObject({ 'Export time': aText, 'Ranger apache version': aText }),
  serviceName: aText,
  policyVersion: aNumber,
  policyUpdateTime: aText,
  totalCount: aNumber,
  policies: POLICIES,
  tagPolicies: anObject({ serviceName: aText, policies: POLICIES }),
  securityZones: aMapOf(anObject({ zoneName: aText, resources: aListOf(aMapOf(aListOf(aText))), policies: POLICIES })),
});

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
  return screenJson(
    file.name,
    content,
    Array.isArray(content) ? POLICIES : EXPORT,
    'Supply it as the server gives it.',
  );
}
