import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { localInputs } from '../../../src/adapters/local-inputs.js';
import { planUpload, uploadRequest } from '../../../src/cloud/upload-request.js';
import type { Collection } from '../../../src/format/generated/types.js';
import { parseRequest } from '../../../src/packaging/collect/read-request.js';
import { withEvidence } from '../../../src/wiring/submissions.js';
import { fixtureText, WRITER } from '../../support/dbt-project.js';
import { scratch } from '../../support/scratch.js';
import { RELEASE, syntheticTable, taxonomyTexts } from '../../support/synthetic-filing.js';
import { fakeCloud, XBRL } from './fake-cloud.js';

const FILES = {
  'job/filing (1).xbrl': XBRL.replace('corep_of', 'corep_syn'),
  'job/notes/a.txt': 'a',
  'job/notes/.hidden.txt': 'hidden',
  'job/notes/deep/submission.json': '{}',
  'job/target (1)/manifest.json': fixtureText('build/manifest.json'),
  'job/target (1)/run_results.json': fixtureText('build/run_results.json'),
  'job/target (1)/semantic_manifest.json': '{}',
  'job/target (1)/compiled/bank/totals.sql': 'select 1',
  'job/rerun/manifest.json': fixtureText('rerun/manifest.json'),
  'job/rerun/run_results.json': fixtureText('rerun/run_results.json'),
  'elsewhere/a.txt': 'another a',
  'elsewhere/b.pdf': 'b',
  [`cache/${RELEASE}/unread.xsd`]: '<schema/>',
  ...taxonomyTexts([syntheticTable('C_01.00')], `cache/${RELEASE}`),
};

const plan = (folder: string, values: object) =>
  planUpload(parseRequest('r.json', Buffer.from(JSON.stringify(values))), localInputs(join(folder, 'job')));

function essentials({ request_digest, files, gaps, statements }: Collection) {
  const kept = files.filter(({ role }) => role !== 'request');
  return { request_digest, kept, gaps: gaps.map(({ gap }) => gap.code), none: statements.no_adjustments };
}

describe('an uploaded request', () => {
  const base = { submission_id: '0010', filing: 'filing (1).xbrl' };

  it.each<[string, object, number]>([
    ['a folder, and files of one name outside its own', { attachments: ['notes', '../elsewhere/a.txt'] }, 4],
    ['globs', { attachments: ['../**/*.txt', 'notes/.*'], receipt: '../elsewhere/*.pdf' }, 5],
    ['a glob that fits only a hidden file', { attachments: 'notes/*den.txt' }, 1],
    ['a file twice', { attachments: ['notes/a.txt', 'notes', 'notes/a.txt'] }, 3],
    ['a taxonomy folder', { taxonomy: '../cache' }, 2],
    ['a taxonomy folder below its host', { taxonomy: [`../cache/${RELEASE}`] }, 2],
    ['files that are missing', { mapping: 'm.yaml', validation: ['gx/*.json'], lineage: { events: 'ol' } }, 1],
    ['dbt folders', { lineage: { dbt: ['target (1)/', 'rerun', 'notes'], produced_by: WRITER } }, 5],
    ['no adjustments and no events', { adjustments: 'None', lineage: { events: [] } }, 1],
  ])('has the digest and the evidence of the local one when it names %s', async (_, values, count) => {
    const folder = scratch({ ...FILES, 'job/r.json': JSON.stringify({ ...base, ...values }) });
    const local = await withEvidence(join(folder, 'job/r.json'), {}, undefined, async (set) => set.collection);
    const cloud = fakeCloud();
    const request = await uploadRequest(
      await plan(folder, { ...base, ...values }),
      { bucket: 'inbox', key: 'x' },
      cloud.buckets,
    );
    expect(cloud.keys('inbox').at(-1)).toBe('x/submission.json');
    await cloud.collect.queued(request, 1);
    const staged = cloud.stored.find(({ bucket, bytes }) => bucket === 'staging' && bytes.includes('request_digest'));
    expect(essentials(JSON.parse(String(staged?.bytes)))).toEqual(essentials(local));
    expect(essentials(local).kept).toHaveLength(count);
  });

  it('leaves objects in S3 where they are, and the unread files of a taxonomy behind', async () => {
    const { values, files } = await plan(scratch(FILES), { ...base, taxonomy: ['s3://shared/eba.zip', '../cache'] });
    expect(values.taxonomy).toEqual(['s3://shared/eba.zip', '_files/taxonomy/2/cache']);
    expect([...files.keys()].filter((key) => key.endsWith('.xsd'))).toEqual([]);
  });

  it.each([
    [{ filing: 'none.xbrl' }, 'FILING_UNREADABLE'],
    [{ filing: 'notes' }, 'FILING_UNREADABLE'],
    [{ mapping: 'https://files.example/m.yaml' }, 'REQUEST_INVALID'],
  ])('is refused before any upload for %j', async (values, code) => {
    await expect(plan(scratch(FILES), { ...base, ...values })).rejects.toMatchObject({ code });
  });

  it('is not written if one of its files could not be', async () => {
    const cloud = fakeCloud();
    const buckets = { ...cloud.buckets, upload: () => Promise.reject(new Error('down')) };
    await expect(
      uploadRequest(await plan(scratch(FILES), base), { bucket: 'inbox', key: 'x' }, buckets),
    ).rejects.toThrow('down');
    expect(cloud.stored).toEqual([]);
  });
});
