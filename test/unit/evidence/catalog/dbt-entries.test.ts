import { expect, it } from 'vitest';
import { interpretCatalog } from '../../../../src/evidence/catalog/catalog.js';
import { screenGlossary } from '../../../../src/evidence/catalog/screen-glossary.js';
import { DBT } from '../../../../src/evidence/dbt/source.js';
import { securityControls } from '../../../../src/evidence/policies/security-controls.js';
import { manifest, source } from '../checks/samples.js';
import { input, pathOf, stored, tableReply, tag } from './samples.js';

const LOANS = 'bank.raw.loans';

function personalData(column: object, glossary: object[] = []) {
  const project = manifest([
    source('loans', { meta: { owner: 'credit' }, columns: { name: { name: 'name', ...column } } }),
  ]);
  const catalog = interpretCatalog({
    glossary: glossary.map((reply) => stored(screenGlossary(input(reply)), 'tables')),
    policies: [],
    dbt: [stored(DBT.screen(input(project)), 'manifest')],
  });
  return securityControls(catalog, pathOf({ [LOANS]: ['name'] })).controls.personal_data.status;
}

it.each([
  [{ tags: ['PII'] }, 'on_path'],
  [{ meta: { contains_pii: true } }, 'on_path'],
  [{ config: { meta: { pii: true } } }, 'on_path'],
  [{ meta: { contains_pii: false } }, 'unclassified'],
  [{ tags: ['nightly'] }, 'unclassified'],
])('takes a dbt column with %j as %s', (column, status) => {
  expect(personalData(column)).toBe(status);
});

it('keeps a tag of dbt that the catalog lacks or denies', () => {
  for (const columns of [{}, { NAME: [] }, { name: [tag('PII.None')] }])
    expect(personalData({ tags: ['pii'] }, [tableReply(LOANS, columns)])).toBe('on_path');
});
