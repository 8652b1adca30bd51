import { describe, expect, it } from 'vitest';
import { securityControls } from '../../../../src/evidence/policies/security-controls.js';
import type { TracePath } from '../../../../src/evidence/trace-path.js';
import type { CatalogSettings, ClassifiedColumn } from '../../../../src/format/generated/types.js';
import { schemaProblems } from '../../../../src/format/schemas.js';
import {
  catalogOf,
  codes,
  MART,
  NAMESPACE,
  pathOf,
  policy,
  RAW,
  resources,
  STAGING,
  tableReply,
  tag,
} from '../catalog/samples.js';

function answer(given: Parameters<typeof catalogOf>[0], path: TracePath) {
  const result = securityControls(catalogOf(given), path);
  expect(schemaProblems('security-controls', result.controls)).toEqual([]);
  expect(JSON.stringify(result)).not.toMatch(/enforced|compliant/i);
  return result;
}

describe('personal data', () => {
  const raw = tableReply(RAW, {
    amount: [tag('PII.NonSensitive')],
    tier: [tag('Tier.Tier1')],
    holder: [tag('PII.Sensitive')],
    phone: [tag('PII.Sensitive', 'Suggested')],
    guessed: [tag('PII.None', 'Suggested')],
  });
  const personal = (columns: string[] | null, reply: object = raw, settings?: CatalogSettings) =>
    answer({ glossary: [reply], settings }, pathOf({ [RAW]: columns })).controls.personal_data;
  const names = (group: ClassifiedColumn[]) => group.map(({ column }) => column);

  it('is on the path where a tagged column is read, in any role or case', () => {
    const path = pathOf({ [RAW]: [] }, [{ columns: [{ name: 'HOLDER', role: 'join' }] }]);
    const { personal_data } = answer({ glossary: [raw] }, path).controls;
    expect(personal_data.status).toBe('on_path');
    expect(personal_data.on_path).toMatchObject([{ column: 'holder', member: 'data/sources/glossary-0.json' }]);
  });

  it('is not carried where only other columns are read, and NonSensitive does not count', () => {
    const data = personal(['amount']);
    expect([data.status, names(data.not_carried)]).toEqual(['not_carried', ['holder', 'phone']]);
    expect(names(data.otherwise_classified)).toEqual(['amount']);
  });

  it('is summed up with the other tags named, never as absent', () => {
    expect(answer({ glossary: [raw] }, pathOf({ [RAW]: ['amount', 'holder'] })).controls.summary).toEqual([
      `Tagged as personal data and on the path: ${RAW}.holder.`,
      `Tagged as personal data in a table on the path, but not carried: ${RAW}.phone.`,
      `On the path and classified otherwise: ${RAW}.amount (PII.NonSensitive).`,
      'No access policies were supplied.',
    ]);
  });

  it('is unclassified without a confirmed tag on the subject', () => {
    const data = personal(['tier', 'guessed', 'absent']);
    expect([data.status, names(data.unclassified)]).toEqual(['unclassified', ['tier', 'guessed', 'absent']]);
  });

  it('is possibly on the path for a suggestion, unknown columns or a tag on the table', () => {
    expect(names(personal(['phone']).possibly_on_path)).toEqual(['phone']);
    expect(personal(null)).toMatchObject({ status: 'possibly_on_path', not_carried: [] });
    expect(names(personal(['amount'], { ...raw, tags: [tag('PII.Sensitive')] }).possibly_on_path)).toEqual([null]);
  });

  it('is found in nested fields', () => {
    const children = [{ name: 'street', tags: [tag('PersonalData.Personal')] }, { name: 'country' }];
    const nested = { ...raw, columns: [{ name: 'address', children }] };
    expect(names(personal(['address'], nested).on_path)).toEqual(['address.street']);
    expect(names(personal(['address.country'], nested).not_carried)).toEqual(['address.street']);
  });

  it('follows the configured tags', () => {
    expect(names(personal(['amount'], raw, { personal_data_tags: ['pii.*'] }).on_path)).toEqual(['amount']);
    expect(personal(['holder'], raw, { personal_data_tags: ['GDPR.PII'] }).status).toBe('unclassified');
  });

  it('is "none tagged" only when the whole path is known and classified', () => {
    const glossary = [tableReply(RAW, { amount: [tag('PII.None')] })];
    const path = pathOf({ [RAW]: ['amount'] });
    const status = (other: TracePath) => answer({ glossary }, other).controls.personal_data.status;
    expect(status(path)).toBe('none_tagged');
    const withFile = pathOf({ [RAW]: ['amount'], 'in.csv': ['amount'] }, [{}, { isFile: true }]);
    for (const other of [{ ...path, complete: false }, pathOf({}), withFile])
      expect(status(other)).toBe('unclassified');
    expect(answer({}, path).controls.personal_data.status).toBe('not_supplied');
  });

  it.each(['PII.Email', 'PII.Notes', 'PersonalData.Name'])('is not "none tagged" beside a tag such as %s', (name) => {
    const data = personal(['holder'], tableReply(RAW, { holder: [tag(name)] }));
    expect(data).toMatchObject({ status: 'unclassified', unclassified: [{ column: 'holder', tags: [{ name }] }] });
  });

  it('is unclassified where only the rows of an unknown table are counted', () => {
    expect(answer({ glossary: [raw] }, pathOf({ [STAGING]: [] })).controls.personal_data.status).toBe('unclassified');
  });

  it('counts the columns of both versions of a table', () => {
    const path = pathOf({ [RAW]: ['holder'] });
    path.tables.push(...pathOf({ [RAW]: ['amount'] }).tables);
    const { personal_data, tables } = answer({ glossary: [raw] }, path).controls;
    expect([personal_data.status, tables.length]).toEqual(['on_path', 1]);
  });
});

describe("a table's catalog entry", () => {
  const path = pathOf({ [RAW]: ['amount'] });
  const replies = [tableReply(RAW, {}), { ...tableReply(RAW, {}), fullyQualifiedName: `test.${RAW}` }];

  it('is not chosen between services unless a setting says which', () => {
    expect(codes(answer({ glossary: replies }, path).gaps)).toEqual(['CATALOG_TABLE_AMBIGUOUS']);
    const { tables } = answer({ glossary: replies, settings: { services: { [NAMESPACE]: 'test' } } }, path).controls;
    expect(tables[0].catalog_entry).toEqual({ name: `test.${RAW}`, matched_by: 'setting' });
  });

  it("is not taken from another namespace's service", () => {
    const settings = { services: { 'postgres://other': 'warehouse' } };
    expect(codes(answer({ glossary: [replies[0]], settings }, path).gaps)).toEqual(['CATALOG_TABLE_NOT_FOUND']);
  });

  it('has unknown owners where a saved reply lists none, since they may not have been asked for', () => {
    const { controls, findings } = answer({ glossary: [tableReply(RAW, {}, { owners: [] })] }, path);
    expect([controls.tables[0].owners, findings]).toEqual([null, []]);
  });
});

describe('access policies', () => {
  const settings = { trino_catalogs: { [NAMESPACE]: 'pg' } };
  const path = pathOf({ [MART]: ['cet1'], [STAGING]: ['amount'], [RAW]: ['amount'] });
  const access = (policies: unknown) => answer({ policies: [policies], settings }, path).controls.tables[2].access;
  const mask = (type: string) => ({ dataMaskInfo: { dataMaskType: type }, groups: ['analysts'] });

  it.each([
    ['pg.raw.instruments.*', 'specific'],
    ['PG.RAW.instr?ment*', 'specific'],
    ['pg.raw.*', 'specific'],
    ['pg.*.*.*', 'catch_all'],
    ['*.*.*.holder', 'catch_all'],
    ['pg.!mart.*', 'catch_all'],
    ['pg.!raw.*', 'none'],
    ['pg.raw', 'none'],
    ['hive.raw.instruments', 'none'],
  ])('count a policy on %s as %s', (resource, coverage) => {
    expect(access([policy(resource)]).coverage).toBe(coverage);
  });

  it.each([
    ['is disabled', { isEnabled: false }],
    ['is disabled in quotes', { isEnabled: 'false' }],
    ['has no items', { policyItems: [] }],
    ['only audits', { policyType: 3 }],
    ['masks with MASK_NONE', { policyType: 1, dataMaskPolicyItems: [mask('MASK_NONE')] }],
    ['has an empty filter', { policyType: 2, rowFilterPolicyItems: [{ rowFilterInfo: { filterExpr: '' } }] }],
  ])('do not count a policy that %s', (_, rest) => {
    expect(access([policy('pg.raw.instruments', rest)]).coverage).toBe('none');
  });

  it('show masks and row filters, also through additional resources', () => {
    const filter = { rowFilterInfo: { filterExpr: "country = 'DE'" }, roles: ['branch'] };
    const { policies } = access([
      policy('pg.raw.instruments.holder', {
        policyType: 1,
        dataMaskPolicyItems: [mask('MASK_NONE'), mask('MASK_HASH')],
      }),
      policy('pg.x.y', { policyType: 2, rowFilterPolicyItems: [filter], additionalResources: [resources('pg.raw.*')] }),
    ]);
    expect(policies).toMatchObject([
      {
        columns: ['holder'],
        masks: [{ type: 'MASK_HASH', applies_to: ['group:analysts'] }],
        not_evaluated: ['exemptions'],
      },
      { scope: 'schema', row_filters: [{ expression: "country = 'DE'", applies_to: ['role:branch'] }] },
    ]);
  });

  it('name what was not evaluated', () => {
    const limits = { validitySchedules: [{ endTime: '2020/01/01' }], conditions: [{ type: 'ip' }], zoneName: 'eu' };
    const policies = [policy('pg.raw.*', limits), policy('pg.{USER}.*')];
    const found = access({ policies, tagPolicies: { policies: [{ resources: { tag: { values: ['PII'] } } }] } });
    expect(found.policies.map(({ not_evaluated }) => not_evaluated)).toEqual([['schedule', 'conditions', 'zone']]);
    expect(found.not_evaluated).toEqual([expect.stringContaining('pg.{USER}.*'), 'tag-based policies']);
  });

  it('make a finding of each table derived from a protected one without a policy of its own', () => {
    const findings = (...named: string[]) =>
      answer({ policies: [named.map((resource) => policy(resource))], settings }, path).findings;
    expect(findings('pg.raw.instruments').map(({ code, subject }) => [code, subject])).toEqual([
      ['DERIVED_TABLE_WITHOUT_POLICY', MART],
      ['DERIVED_TABLE_WITHOUT_POLICY', STAGING],
    ]);
    expect(findings('pg.raw.*', 'pg.mart.*', '*.*.*')).toMatchObject([
      { subject: STAGING, message: expect.stringContaining('only a catch-all') },
    ]);
    expect(findings('pg.mart.c0100')).toEqual([]);
  });

  it('end on a table that is derived from itself', () => {
    const loop = pathOf({ [RAW]: ['a'] }, [{ upstream: [{ namespace: NAMESPACE, table: RAW }] }]);
    expect(answer({ policies: [[]], settings }, loop).findings).toEqual([]);
  });

  it.each([
    ['POLICIES_INCOMPLETE', { policies: [policy('pg.x.y')], totalCount: 5 }],
    ['POLICIES_INCOMPLETE', Array.from({ length: 200 }, () => policy('pg.x.y'))],
    ['POLICIES_NOT_TRINO', [{ resources: { database: { values: ['raw'] }, table: { values: ['*'] } } }]],
  ])('are unknown rather than none after %s', (code, policies) => {
    expect(codes(catalogOf({ policies: [policies] }).gaps)).toEqual([code]);
    expect(access(policies).coverage).toBe('unknown');
  });

  it("take the database's name for the catalog only where a policy uses it, and say so", () => {
    const assumed = answer({ policies: [[policy('corep.raw.instruments')]] }, path).controls;
    expect(assumed.tables[2].access.trino_table).toEqual({ name: RAW, matched_by: 'name' });
    expect(assumed.summary.at(-1)).toContain('assumed');
    const { controls, gaps } = answer({ policies: [[policy('*.*.*')]] }, path);
    expect([controls.tables[2].access.coverage, codes(gaps)]).toEqual(['unknown', ['TRINO_CATALOG_UNMAPPED']]);
  });

  it("prefer a database's own catalog to its namespace's", () => {
    const trino_catalogs = { [NAMESPACE]: 'pg', [`${NAMESPACE}/corep`]: 'reporting' };
    const { tables } = answer({ policies: [[]], settings: { trino_catalogs } }, path).controls;
    expect(tables[0].access.trino_table?.name).toBe('reporting.mart.c0100');
  });

  it('are "not supplied" without an export, and do not apply to files', () => {
    const file = pathOf({ 'pg.raw.csv': null }, [{ isFile: true }]);
    expect(answer({}, path).controls.tables[0].access.coverage).toBe('not_supplied');
    expect(answer({ policies: [[policy('*.*.*')]], settings }, file).controls.tables[0].access.coverage).toBe(
      'not_a_table',
    );
  });
});
