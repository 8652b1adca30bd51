import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CELL, JUNE, MARCH, OTHER, portalArchive } from '../../support/portal-archive.js';
import { textOf } from '../../support/report-pages.js';
import { scratch } from '../../support/scratch.js';
import { served } from './served.js';

const { archive, extracts } = await portalArchive();
const { ask, send, log } = served(archive);
const listed = async (group: string, query = {}) =>
  (await ask(group, '/api/v1/extracts', query)).json.extracts.map(({ reference }) => reference);

it('lists the extracts within a grant, the last one first', async () => {
  expect(await listed('reporting')).toEqual([`${OTHER}@e1`, `${JUNE}@e1`, `${MARCH}@e1`]);
  expect([await listed('audit'), await listed('subsidiary')]).toEqual([[`${MARCH}@e1`], [`${OTHER}@e1`]]);
  const { next } = (await ask('reporting', '/api/v1/extracts', { limit: '2' })).json;
  expect(await listed('reporting', { cursor: next })).toEqual([`${MARCH}@e1`]);
  expect(await listed('reporting', { from: '2026-04-01' })).toEqual([`${JUNE}@e1`]);
});

it('shows them under their year, and on the page of the version that they were cut from', async () => {
  const text = textOf((await ask('audit', '/extracts')).text);
  for (const words of [` ${new Date().getUTCFullYear()} `, CELL, 'letter.txt', 'For The supervisor'])
    expect(text).toContain(words);
  expect((await ask('audit', '/bundle', { bundle: `${MARCH}@2` })).text).toContain('Extracts of this version');
  expect((await ask('audit', '/bundle', { bundle: `${MARCH}@1` })).text).not.toContain('Extracts of this version');
});

it('gives the very file, under the name of an extract, and logs that', async () => {
  const [{ extract_id, path }] = extracts;
  const { url, file_name } = (await ask('audit', '/api/v1/extract', { extract: extract_id })).json;
  expect(Buffer.from(await (await send(url)).arrayBuffer())).toEqual(readFileSync(path));
  expect([file_name.slice(0, 13), JSON.stringify(log.at(-1)).includes(extract_id)]).toEqual(['extract-1_of_', true]);
  expect((await ask('audit', '/api/v1/bundle', { bundle: extract_id })).status).toBe(404);
  for (const extract of [`${JUNE}@e1`, extracts[1].extract_id])
    expect((await ask('audit', '/api/v1/extract', { extract })).status).toBe(404);
});

it('says that the list is not whole where one cannot be read, and still answers for the bundles', async () => {
  const damaged = scratch({ [`_extracts/${JUNE}/v000002.zip`]: 'no ZIP' });
  cpSync(archive, damaged, { recursive: true });
  rmSync(join(damaged, `_extracts/${OTHER}`), { recursive: true });
  const { ask: askDamaged } = served(damaged);
  const { status, json } = await askDamaged('reporting', '/api/v1/extracts');
  expect([status, json.extracts.length, json.error.code]).toEqual([409, 2, 'ARCHIVE_DAMAGED']);
  expect((await askDamaged('audit', '/api/v1/extracts')).status).toBe(200);
  expect((await askDamaged('reporting', '/api/v1/register')).status).toBe(200);
});
