import { describe, expect, it } from 'vitest';
import { securityControls } from '../../../../src/evidence/policies/security-controls.js';
import { catalogOf, MART, NAMESPACE, pathOf, policy, RAW } from '../catalog/samples.js';

describe("the security zones of a plugin's cache", () => {
  const mask = policy(`${RAW}.holder`, {
    policyType: 1,
    dataMaskPolicyItems: [{ groups: ['public'], dataMaskInfo: { dataMaskType: 'MASK_HASH' } }],
  });

  function access(table: string, resources: object[] | undefined) {
    const risk = { zoneName: 'risk', resources, policies: [mask, policy('*.*.*.*')] };
    const cache = { serviceName: 'trino', policies: [policy('corep.*.*.*')], securityZones: { risk } };
    const catalog = catalogOf({ policies: [cache], settings: { trino_catalogs: { [NAMESPACE]: 'corep' } } });
    return securityControls(catalog, pathOf({ [table]: ['holder'] })).controls.tables[0].access;
  }
  const names = (table: string, resources?: object[]) => access(table, resources).policies.map(({ name }) => name);
  const rawSchema = [{ catalog: ['corep'], schema: ['raw'] }];

  it('give a table in the zone its masks, and none of the policies outside', () => {
    expect(access(RAW, rawSchema)).toMatchObject({
      coverage: 'specific',
      policies: [{ masks: [{ type: 'MASK_HASH', applies_to: ['group:public'] }] }, { name: '*.*.*.*' }],
      not_evaluated: [expect.stringContaining('security zone "risk"')],
    });
  });

  it("give a table outside the zone none of the zone's policies", () => {
    expect(names(MART, rawSchema)).toEqual(['corep.*.*.*']);
  });

  it('hold no table through a user or a procedure', () => {
    const others = [{ trinouser: ['*'] }, { catalog: ['corep'], schema: ['raw'], procedure: ['*'] }];
    expect(names(RAW, others)).toEqual(['corep.*.*.*']);
  });

  it('leave both sets of policies where the zone holds some columns, or its tables are not listed', () => {
    const all = ['corep.*.*.*', `${RAW}.holder`, '*.*.*.*'];
    expect(names(RAW, [{ ...rawSchema[0], table: ['*'], column: ['holder'] }])).toEqual(all);
    expect(names(RAW)).toEqual(all);
  });
});
