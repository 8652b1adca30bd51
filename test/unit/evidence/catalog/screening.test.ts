import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EvidenceError } from '../../../../src/base/errors.js';
import { businessDefinition } from '../../../../src/evidence/catalog/business-definition.js';
import { glossaryDocument } from '../../../../src/evidence/catalog/catalog.js';
import { screenGlossary } from '../../../../src/evidence/catalog/screen-glossary.js';
import { screenPolicies } from '../../../../src/evidence/policies/screen-policies.js';
import { securityControls } from '../../../../src/evidence/policies/security-controls.js';
import { schemaProblems } from '../../../../src/format/schemas.js';
import { catalogOf, GLOSSARY_CSV, input, MART, pathOf, policy, RAW, tableReply, tag, termReply } from './samples.js';

const owners = [{ name: 'steward@PRIVATE.example', type: 'user', email: 'PRIVATE' }];
const replies = {
  data: [
    termReply('A.b', {
      description: 'Ask PRIVATE@bank.example or PRIVATE&#64;bank.example',
      references: [{ name: 'Wiki', endpoint: 'https://bot:PRIVATE@wiki.example/?a=1&amp;token&#61;PRIVATE' }],
      relatedTerms: [{ relationType: 'broader', term: { fullyQualifiedName: 'A.c', description: 'PRIVATE' } }],
      updatedBy: 'PRIVATE',
      updatedAt: 1_775_000_000_000,
      version: 0.2,
      owners,
    }),
    tableReply(MART, { cet1: [tag('A.b', 'Confirmed', 'Glossary'), tag('PII.Sensitive')] }, { owners }),
    tableReply(
      RAW,
      {},
      {
        columns: [{ name: 'a', children: [{ name: 'b', profile: { max: 'PRIVATE' } }] }],
        sampleData: { rows: [['PRIVATE']] },
        'PRIVATE@bank.example': 1,
      },
    ),
  ],
  paging: { total: 3 },
};
const filter = { users: ['analyst@PRIVATE.example'], rowFilterInfo: { filterExpr: "mail <> 'PRIVATE@bank.example'" } };
const cache = {
  metaDataInfo: { 'Host name': 'PRIVATE', 'Exported by': 'PRIVATE', 'Export time': 'May 11, 2026 9:00:00 AM' },
  serviceConfig: { password: 'PRIVATE' },
  policies: [
    policy('corep.raw.instruments', { policyType: 2, rowFilterPolicyItems: [filter], createdBy: 'PRIVATE' }),
    policy('*.*.*.*', { conditions: [{ type: 'ip-range', values: ['PRIVATE'] }] }),
  ],
};
const csv = 'name,description,owner,extension\na,Ask PRIVATE@bank.example,user:steward@PRIVATE.example,PRIVATE\n';

describe('screening', () => {
  it.each([
    [
      'replies',
      screenGlossary,
      replies,
      ['data[].sampleData', 'data[].columns[].children[].profile', 'credentials in URLs'],
    ],
    ['a CSV', screenGlossary, csv, ['extension']],
    ['policies', screenPolicies, cache, ['serviceConfig', 'policies[].conditions[].values']],
  ])('leaves no rows, addresses or secrets in %s, and says what it removed', (_, screen, content, kinds) => {
    const { bytes, removed } = screen(input(content));
    expect(`${bytes} ${removed}`).not.toContain('PRIVATE');
    expect(removed).toEqual(expect.arrayContaining([...kinds, 'e-mail addresses']));
    expect(screen(input(bytes))).toMatchObject({ bytes, removed: [] });
  });

  it('keeps enough of an owner to tell who it was', () => {
    expect(glossaryDocument(catalogOf({ glossary: [replies] })).terms[0].owners[0].name).toBe('steward@[removed]');
  });

  it.each([
    [screenGlossary, '{\n"name": "PRIVATE",\n}', /^input, line 3: this is not valid JSON/],
    [screenGlossary, { code: 401, message: 'PRIVATE' }, /not a glossary term or a table/],
    [screenGlossary, tableReply(RAW, {}, { tags: ['PII.Sensitive'] }), /tags\[\] must be an object/],
    [screenGlossary, 'name,description\na,"say \\"PRIVATE\\" twice"\n', /line 2: a quoted value/],
    [screenGlossary, 'name,description\n,PRIVATE\n', /line 2: name is empty/],
    [screenPolicies, '', /the file is empty/],
    [screenPolicies, { name: 'trino', resources: [] }, /no list of policies/],
    [screenPolicies, [{ name: 'PRIVATE' }], /policy 1 has no resources/],
    [screenPolicies, [policy('a.b.c', { isEnabled: 'PRIVATE' })], /isEnabled must be true or false/],
  ])('refuses bad input %# by its place, without quoting it', (screen, content, message) => {
    expect(() => screen(input(content))).toThrow(message);
    const quiet = { code: 'INPUT_UNREADABLE', message: expect.not.stringContaining('PRIVATE') };
    expect(() => screen(input(content))).toThrow(expect.objectContaining(quiet));
  });

  it('names the limit on nested columns', () => {
    const deep = `{"fullyQualifiedName":"a.b","columns":[${'{"children":['.repeat(5000)}${']}'.repeat(5000)}]}`;
    expect(() => screenGlossary(input(deep))).toThrow(/limit of 64 levels/);
  });

  it("treats names such as __proto__ as users' text", () => {
    const glossary = ['name,description\n__proto__,Odd\n'];
    const path = pathOf({ 'a.b.constructor': ['__proto__'] }, [{ namespace: 'constructor' }]);
    const catalog = catalogOf({ glossary, policies: [[]], settings: { services: {}, trino_catalogs: {} } });
    expect(businessDefinition(catalog, path, '__proto__').definition.text).toBe('Odd');
    expect(securityControls(catalog, path).controls.tables[0].access.coverage).toBe('unknown');
  });
});

describe('mutated input', () => {
  const path = pathOf({ [MART]: ['cet1'], [RAW]: ['a'] });
  const numRuns = Number(process.env.COREP_EVIDENCE_FUZZ_RUNS ?? 300);
  const pieces = ['', '"', ',', ';', '\n', '.', '\\', '@', '#', '=', '{', '[', '\0', '&#0;', '&#xd800;', 'é'];
  const values = [null, '', '""', '.', -1, 1.5, 1e300, true, [], {}, [null], [[]], [{}], '__proto__'];
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(6)), { minLength: 1, maxLength: 3 });
  const spliced = (text: string) => (list: number[][]) =>
    list.reduce((now, [at, piece, cut]) => {
      const start = at % now.length;
      return now.slice(0, start) + pieces[piece % pieces.length] + now.slice(start + cut);
    }, text);
  const replaced = (content: object) => (list: number[][]) => {
    const changes = new Map(list.map(([at, value]) => [(at % 80) + 1, values[value % values.length]]));
    let position = -1;
    return JSON.stringify(content, (_, value) =>
      changes.has(++position) ? structuredClone(changes.get(position)) : value,
    );
  };

  it.each([
    ['CSV text', 'glossary', screenGlossary, spliced(GLOSSARY_CSV)],
    ['reply text', 'glossary', screenGlossary, spliced(JSON.stringify(replies))],
    ['reply values', 'glossary', screenGlossary, replaced(replies)],
    ['policy text', 'policies', screenPolicies, spliced(JSON.stringify(cache))],
    ['policy values', 'policies', screenPolicies, replaced(cache)],
  ])('in %s is refused clearly by screening, or gives valid answers', (_, kind, screen, mutate) => {
    const property = fc.property(edits, (list) => {
      const content = mutate(list);
      try {
        screen(input(content));
      } catch (error) {
        expect(error instanceof EvidenceError && error.code).toBe('INPUT_UNREADABLE');
        return;
      }
      const catalog = catalogOf({ [kind]: [content] });
      expect(schemaProblems('glossary', glossaryDocument(catalog))).toEqual([]);
      expect(schemaProblems('security-controls', securityControls(catalog, path).controls)).toEqual([]);
      expect(businessDefinition(catalog, path, null).definition.lookup).toBeTypeOf('string');
    });
    fc.assert(property, { seed: 239, numRuns });
  });
});
