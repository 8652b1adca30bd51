import type { InputFile, Screened, SourceFile } from '../../../../src/base/source-file.js';
import { interpretCatalog } from '../../../../src/evidence/catalog/catalog.js';
import { screenGlossary } from '../../../../src/evidence/catalog/screen-glossary.js';
import { screenPolicies } from '../../../../src/evidence/policies/screen-policies.js';
import type { PathTable, TracePath } from '../../../../src/evidence/trace-path.js';
import type { CatalogSettings } from '../../../../src/format/generated/types.js';

export const NAMESPACE = 'postgres://warehouse:5432';
export const [MART, STAGING, RAW] = ['corep.mart.c0100', 'corep.staging.instruments', 'corep.raw.instruments'];

/** Text and bytes as they are; anything else as JSON. */
export function input(content: unknown, name = 'input'): InputFile {
  const text = typeof content === 'string' ? content : JSON.stringify(content);
  return { name, bytes: Buffer.isBuffer(content) ? content : Buffer.from(text) };
}

export function stored({ bytes, extension }: Screened, name: string): SourceFile {
  return { name: `${name}.${extension}`, member: `data/sources/${name}.${extension}`, bytes };
}

export function catalogOf(given: { glossary?: unknown[]; policies?: unknown[]; settings?: CatalogSettings }) {
  return interpretCatalog({
    glossary: (given.glossary ?? []).map((content, n) => stored(screenGlossary(input(content)), `glossary-${n}`)),
    policies: (given.policies ?? []).map((content, n) => stored(screenPolicies(input(content)), `policies-${n}`)),
    settings: given.settings,
  });
}

/** Each table is derived from the next. Null stands for unknown columns. */
export function pathOf(tables: Record<string, string[] | null>, changes: Partial<PathTable>[] = []): TracePath {
  const names = Object.keys(tables);
  return {
    martTable: names[0] ?? MART,
    martColumn: Object.values(tables)[0]?.[0] ?? 'cet1',
    complete: true,
    tables: names.map((table, n) => ({
      namespace: NAMESPACE,
      table,
      isFile: false,
      producer: null,
      readAt: '2026-05-11T09:00:00.000000Z',
      replacedAt: null,
      upstream: names.slice(n + 1, n + 2).map((next) => ({ namespace: NAMESPACE, table: next })),
      columns: (tables[table] ?? []).map((name) => ({ name, role: 'value' as const })),
      columnsKnown: tables[table] !== null,
      ...changes[n],
    })),
  };
}

export function tag(name: string, state = 'Confirmed', source = 'Classification') {
  return { tagFQN: name, source, labelType: 'Manual', state };
}

export function tableReply(table: string, columns: Record<string, object[]>, rest: object = {}) {
  const list = Object.entries(columns).map(([name, tags]) => ({ name, dataType: 'TEXT', tags }));
  return { fullyQualifiedName: `warehouse.${table}`, columns: list, ...rest };
}

export function termReply(name: string, rest: object = {}) {
  return { fullyQualifiedName: name, description: `About ${name}`, glossary: { name: name.split('.')[0] }, ...rest };
}

/** `resource` is `catalog.schema.table[.column]`; a part that starts with `!` is excluded. */
export function resources(resource: string) {
  const selector = (part: string) => ({ values: [part.replace(/^!/, '')], isExcludes: part.startsWith('!') });
  const levels = ['catalog', 'schema', 'table', 'column'];
  return Object.fromEntries(resource.split('.').map((part, n) => [levels[n], selector(part)]));
}

export function policy(resource: string, rest: object = {}) {
  const policyItems = [{ accesses: [{ type: 'select', isAllowed: true }], groups: ['reporting'] }];
  return { name: resource, service: 'trino', isEnabled: true, resources: resources(resource), policyItems, ...rest };
}

export const GLOSSARY_CSV = `parent,name*,displayName,description,synonyms,relatedTerms,references,tags,reviewers,owner,glossaryStatus,color,iconURL,extension
,own-funds,Own funds,"Tier 1 and Tier 2 capital, together.",,,CRR Article 72;https://law.example/crr#72,,user:reviewer,team:finance,Approved,,,
COREP.own-funds,C 01.00,,The own funds template in €,,,,,,,Draft,,,
"COREP.own-funds.""C 01.00""",cet1,Common Equity Tier 1,<p>Items &amp; deductions</p><p>It&#39;s net.</p>,CET1;core capital,synonym:COREP.own-funds,CRR Article 50;https://law.example/crr#50,,,user:steward;team:finance,Approved,,,
`;

export const codes = (notices: { code: string }[]) => notices.map(({ code }) => code);
