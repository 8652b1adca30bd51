import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { localInputs } from '../../../src/adapters/local-inputs.js';
import { parseDocuments } from '../../../src/base/json-documents.js';
import { planUpload } from '../../../src/cloud/upload-request.js';
import { FILE_SOURCES } from '../../../src/evidence/sources.js';
import { parseRequest } from '../../../src/packaging/collect/read-request.js';
import { caseWith, packaged } from '../../support/requests.js';
import { scratch } from '../../support/scratch.js';

vi.mock('../../../src/base/json-documents.js', { spy: true });

const schema = JSON.parse(readFileSync('schemas/request.schema.json', 'utf8'));

describe('the table of evidence sources', () => {
  it.each(FILE_SOURCES.map(([role]) => role))('has the files of %s uploaded', async (role) => {
    const nested = {
      lineage: { lineage: { events: 'file.txt' } },
      dbt: { lineage: { dbt: 'file.txt' } },
      source_data: { source_data: [{ table: 'raw.a', file: 'file.txt' }] },
    };
    const named = nested[role] ?? { [role]: 'file.txt' };
    const text = JSON.stringify({ submission_id: 'a', filing: 'filing.zip', ...named });
    const folder = scratch({ 'filing.zip': 'filing', 'file.txt': 'evidence' });
    const plan = await planUpload(parseRequest('r.json', Buffer.from(text)), localInputs(folder));
    const [key] = [...plan.files].find(([, path]) => path === join(folder, 'file.txt')) ?? [];
    expect(key).toContain(`/${role}/`);
    expect(JSON.stringify(plan.values)).toContain(key);
  });

  it('has one file uploaded once for two tables', async () => {
    const source_data = ['raw.a', 'raw.b'].map((table) => ({ table, file: 'a.csv' }));
    const text = JSON.stringify({ submission_id: 'a', filing: 'filing.zip', source_data });
    const folder = scratch({ 'filing.zip': 'filing', 'a.csv': 'rows' });
    const plan = await planUpload(parseRequest('r.json', Buffer.from(text)), localInputs(folder));
    const key = [...plan.files.keys()].find((name) => name.endsWith('a.csv'));
    expect(plan.values.source_data.map(({ file }) => file)).toEqual([key, key]);
  });

  it('covers every key of a request that takes paths', () => {
    const keys = Object.keys(schema.properties).filter((key) => schema.properties[key].$ref === '#/$defs/paths');
    expect(FILE_SOURCES.map(([role]) => role)).toEqual(expect.arrayContaining(keys));
  });

  it('has a report parsed once in collecting and once in building', async () => {
    const log = JSON.stringify({ log: [{ code: 'info', level: 'info', message: { text: 'validated in 1 secs' } }] });
    await packaged(caseWith('own-funds', { validation: 'arelle.json' }, { 'arelle.json': log }));
    expect(vi.mocked(parseDocuments).mock.calls.filter(([name]) => name === 'arelle.json')).toHaveLength(2);
  });
});
