import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { localInputs } from '../../../../src/adapters/local-inputs.js';
import type { Inputs } from '../../../../src/evidence/input-ports.js';
import { MEMBERS } from '../../../../src/format/members.js';
import { collectTaxonomy } from '../../../../src/packaging/collect/collect-taxonomy.js';
import { Gathering } from '../../../../src/packaging/collect/gathering.js';
import { scratch } from '../../../support/scratch.js';
import {
  ENTRY_POINT,
  filledFiling,
  RELEASE,
  syntheticTable,
  taxonomyTexts,
} from '../../../support/synthetic-filing.js';
import { csvOf, read, xmlOf, zipOf } from '../../evidence/filing/reading.js';
import { build, collect } from './building.js';

const tables = [syntheticTable('C_01.00'), syntheticTable('C_03.00', { first: 10 })];
const filing = csvOf(filledFiling(tables));
const under = (root: string, of = tables) => taxonomyTexts(of, root);
const filesIn = (part: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => path.includes(part)));
const catalog = (url: string, comment = '') => ({
  'pack/META-INF/catalog.xml': `<catalog><!-- ${comment} --><rewriteURI rewritePrefix='../files/' uriStartString="http://${url}/"/></catalog>`,
});
const OLD = RELEASE.replace('4.2', '4.0');
const oldTables = [syntheticTable('C_01.00', { first: 2 }), tables[1]];

async function collected(files: Record<string, string | Buffer>, wrap?: (inputs: Inputs) => Inputs) {
  const { folder, collection } = await collect({ filing, ...files }, { taxonomy: 't' }, wrap);
  const stored = collection.files.some(({ role }) => role === 'taxonomy');
  const extract = stored ? JSON.parse(readFileSync(join(folder, MEMBERS.taxonomy), 'utf8')) : undefined;
  return { extract, digest: collection.request_digest, gaps: collection.gaps.map(({ gap }) => gap) };
}

describe('a taxonomy', () => {
  const whole = under(`pack/${RELEASE}`);

  it.each([
    ['a package laid out by URL', { 't/a.ZIP': zipOf(whole) }],
    ['a package with a catalog', { 't/a.zip': zipOf({ ...catalog(RELEASE), ...under('pack/files') }) }],
    ['several packages', { 't/a.zip': zipOf(filesIn('/mod/', whole)), 't/b.zip': zipOf(filesIn('/tab/', whole)) }],
    ['a folder and a copy of it', { 't/a.zip': zipOf(whole), ...under(`t/${RELEASE}`) }],
    ['a folder with two releases', { ...under(`t/${OLD}`, oldTables), ...under(`t/${RELEASE}`) }],
    [
      'two releases whose packages share a root folder',
      {
        't/new.zip': zipOf({ ...catalog(RELEASE), ...under('pack/files') }),
        't/old.zip': zipOf({ ...catalog(OLD), ...under('pack/files', oldTables) }),
      },
    ],
  ])('gives the same extract and digest as a plain folder from %s', async (_, files) => {
    const found = await collected(files);
    expect(found).toEqual(await collected(under(`t/${RELEASE}`)));
    expect(found).toMatchObject({ gaps: [], extract: { module_version: '4.1.0', missing: [], tables: [{}, {}] } });
  });

  it.each([
    ['a folder', under(`t/${OLD}`, oldTables)],
    [
      'a package whose catalog names the right one only in a comment',
      {
        't/a.zip': zipOf({
          ...catalog(OLD, `<rewriteURI uriStartString="http://${RELEASE}/" rewritePrefix="../files/"/>`),
          ...under('pack/files'),
        }),
      },
    ],
  ])('of the wrong release, as %s, is not used, and the gap names the entry point', async (_, files) => {
    const gap = { code: 'TAXONOMY_LACKS_MODULE', message: expect.stringContaining(ENTRY_POINT) };
    expect(await collected(files)).toMatchObject({ extract: undefined, gaps: [gap] });
  });

  it('is not guessed from an entry point that names no release', async () => {
    const bare = xmlOf(filledFiling(tables)).replace(ENTRY_POINT, 'corep_syn');
    expect((await collected({ filing: bare, ...under(`t/${OLD}`) })).extract).toBeUndefined();
  });

  it.each([
    ['two different copies', { 't/a.zip': zipOf(whole), ...under(`t/${RELEASE}`, oldTables) }, /different copies of/],
    ['a damaged package', { 't/a.zip': 'PK' }, /a.zip cannot be read as a taxonomy package/],
    ['a path that leaves its folder', { 't/a.zip': zipOf({ ...whole, '../a': '' }) }, /leaves its folder/],
    [
      'a file that is not JSON',
      { [`t/${RELEASE}/mod/corep_syn.json`]: '<html>' },
      /corep_syn.json, line 1: this is not valid JSON/,
    ],
  ])('with %s is a gap that names the cause', async (_, files, message) => {
    const { extract, gaps } = await collected(files);
    expect([extract, gaps[0]]).toMatchObject([
      undefined,
      { code: 'EVIDENCE_UNREADABLE', message: expect.stringMatching(message) },
    ]);
  });

  it('with a file past the limit is a gap that names the limit', async () => {
    const large = (inputs: Inputs): Inputs => ({
      find: async (path) => (await inputs.find(path)).map((file) => ({ ...file, size: 2 ** 28 + 1 })),
    });
    expect((await collected(under(`t/${RELEASE}`), large)).gaps[0].message).toContain('256 MiB');
  });

  it('that lacks a table places the other facts, and names the table', async () => {
    const files = under(`t/${RELEASE}`);
    const { summary } = await build(
      { filing, ...filesIn('/mod/', files), ...filesIn('c_01', files) },
      { taxonomy: 't' },
    );
    expect(summary).toMatchObject({ facts: 6, coverage: { facts_without_cell: 3 } });
    expect(summary.gaps).toMatchObject([
      { code: 'FACTS_WITHOUT_CELL', message: expect.stringContaining('lacks c_03.00') },
    ]);
  });

  it("keeps the earlier bundle's tables where a supplement's lacks them", async () => {
    const part = (root: string, table: string) => ({
      ...filesIn('/mod/', under(root)),
      ...filesIn(table, under(root)),
    });
    const inputs = scratch({ ...part(`a/${RELEASE}`, 'c_01'), ...part(`b/${RELEASE}`, 'c_03') });
    const gathering = new Gathering(scratch(), localInputs(inputs));
    const opened = (await read(filing)).filing;
    for (const folder of ['a', 'b']) await collectTaxonomy([folder], opened, gathering);
    const [stored] = await gathering.sources('taxonomy');
    expect(JSON.parse(stored.bytes.toString())).toEqual((await collected(under(`t/${RELEASE}`))).extract);
  });

  it('is kept only for the tables that were filed', async () => {
    const { extract } = await collected({ ...under(`t/${RELEASE}`), filing: csvOf(filledFiling([tables[0]])) });
    expect(extract).toMatchObject({ tables: [{ file: 'c_01.00.csv' }], missing: [] });
  });
});
