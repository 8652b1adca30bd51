import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { localInputs } from '../../../src/adapters/local-inputs.js';
import { readMapping } from '../../../src/evidence/mapping/read-mapping.js';
import { buildPayload } from '../../../src/packaging/build/build.js';
import { parseRequest } from '../../../src/packaging/collect/read-request.js';
import { checkResult } from '../../../src/packaging/package.js';
import { type InitOptions, initFolder } from '../../../src/setup/init.js';
import { mappingSkeleton } from '../../../src/setup/mapping-skeleton.js';
import { readSettings } from '../../../src/wiring/read-settings.js';
import { withEvidence } from '../../../src/wiring/submissions.js';
import { scratch } from '../../support/scratch.js';
import {
  filledFiling,
  syntheticTable,
  writeCsvFiling,
  writeTaxonomy,
  writeXmlFiling,
} from '../../support/synthetic-filing.js';

const TABLES = [syntheticTable('C_01.00'), syntheticTable('C_28.00', { rows: 'open', columns: 2, first: 10 })];
const taxonomy = scratch();
writeTaxonomy(taxonomy, TABLES);

async function initialised(name = 'filing.zip', options: Partial<InitOptions> = {}) {
  const folder = scratch();
  await (name.endsWith('.xbrl') ? writeXmlFiling : writeCsvFiling)(join(folder, name), filledFiling(TABLES));
  const all = {
    filing: relative('.', join(folder, name)),
    taxonomy: [taxonomy],
    output: join(folder, 'out'),
    ...options,
  };
  const result = await initFolder({ stated: {}, ...all }, localInputs('.'), scratch());
  const path = (file: string) => join(all.output, file);
  const read = (file: string) => readFileSync(path(file), 'utf8');
  async function check() {
    const settings = await readSettings({ config: path('corep-evidence.yaml') }, {});
    return checkResult((await withEvidence(path('request.yaml'), settings, undefined, buildPayload)).summary);
  }
  return { result, path, read, check };
}

const uncommented = (text: string) => text.replace(/^#(?=\w| {2}[\w-]| {4}\w)(?! {2}corep)/gm, '');
const filledIn = (text: string) => text.replaceAll('table: ,', 'table: mart.t,').replaceAll('column: }', 'column: c}');
const mappingOf = (text: string) => readMapping({ name: 'mapping.yaml', bytes: Buffer.from(text) });

describe('what init writes', () => {
  it.each([
    ['filing.zip', [taxonomy]],
    ['filing.xbrl', [taxonomy]],
    ['filing.zip', []],
    ['filing.xbrl', []],
  ])('for %s maps nothing as written, and everything once filled in (%#)', async (name, paths) => {
    const { check, path, read } = await initialised(name, { taxonomy: paths });
    const before = await check();
    expect(before.coverage).toMatchObject({ cells_mapped: 0, facts_unmapped: 7 });
    expect(new Set(before.gaps.map(({ code }) => code))).toEqual(new Set(['EVIDENCE_NOT_SUPPLIED', 'CELLS_UNMAPPED']));
    expect(read('mapping.yaml')).not.toContain('CP1');
    writeFileSync(path('mapping.yaml'), filledIn(uncommented(read('mapping.yaml').replace(/^.* \*".*$/gm, ''))));
    expect((await check()).coverage).toMatchObject({ facts_mapped: 7, facts_unmapped: 0 });
  });

  it('refuses an entry that was uncommented and left blank', async () => {
    const { read } = await initialised();
    expect(() => mappingOf(uncommented(read('mapping.yaml')))).toThrow('lacks "source_table"');
  });

  it('offers only keys that the request and the settings know', async () => {
    const { read, path } = await initialised();
    const request = uncommented(read('request.yaml'))
      .replace('YYYY-MM-DDThh:mm:ssZ', '2026-05-11T09:30:00Z')
      .replace(/\b(by|check|reason): (?=[,}])/g, '$1: text');
    expect(parseRequest('request.yaml', Buffer.from(request)).values.lineage?.events).toEqual(['lineage/']);
    writeFileSync(path('bank-ca.pem'), 'certificates');
    writeFileSync(path('corep-evidence.yaml'), uncommented(read('corep-evidence.yaml')));
    expect(await readSettings({ config: path('corep-evidence.yaml') }, {})).toMatchObject({
      archive: path('archive'),
      marquez: { ca: 'certificates' },
    });
  });

  it.each(['null', `a: #b "c" 'd' [e]*{f} $& {{taxonomy}}.zip`, 'two\nmapping: x\u2028\u0085é .zip '])(
    'keeps the file name %j as text',
    async (name) => {
      const { read, check } = await initialised(name);
      expect(parseRequest('request.yaml', Buffer.from(read('request.yaml'))).values.filing).toBe(`../${name}`);
      expect((await check()).facts).toBe(7);
    },
  );
});

describe('init', () => {
  it.each(['request.yaml', 'mapping.yaml'])('writes nothing where %s exists', async (name) => {
    const output = scratch({ [name]: 'mine' });
    await expect(initialised('filing.zip', { output })).rejects.toThrow(`${name} exists`);
    expect([readdirSync(output), readFileSync(join(output, name), 'utf8')]).toEqual([[name], 'mine']);
  });

  it('keeps a settings file, and does not write through a link', async () => {
    const output = scratch();
    symlinkSync('elsewhere', join(output, 'corep-evidence.yaml'));
    const { result, path } = await initialised('filing.zip', { output });
    expect([result.kept, existsSync(path('elsewhere'))]).toEqual([[path('corep-evidence.yaml')], false]);
  });

  it.each([
    [{ taxonomy: ['no-such-taxonomy'] }, 'no taxonomy at no-such-taxonomy'],
    [{ taxonomy: [scratch({ 'other.json': '{}' })] }, "lacks the JSON file of the filing's entry point"],
    [{ filing: taxonomy }, 'There is no file'],
    [{ stated: { entity: 'OTHER' } }, '--entity'],
  ])('writes nothing for bad input (%#)', async (options, problem) => {
    const output = scratch();
    await expect(initialised('filing.zip', { ...options, output })).rejects.toThrow(problem);
    expect(readdirSync(output)).toEqual([]);
  });
});

describe('the mapping skeleton', () => {
  const filed = (cell: string | null, datapoint = 'dp1', file = 'table.csv') => ({
    file,
    kind: { cell, datapoint, concept: null, dimensions: {}, unit: null, decimals: null },
  });

  it('lists the large tables of 25,000 cells by column, and says so', async () => {
    const large = Array.from({ length: 24_990 }, (_, at) => `C ${10 + (at % 10)}.00 r${at} c00${1 + (at % 7)}0`);
    const kinds = [...large, ...Array.from({ length: 10 }, (_, at) => `C 99.00 r00${at}0 c0010`)].map((cell) =>
      filed(cell),
    );
    const { text, ...counts } = await mappingSkeleton(kinds);
    expect(counts).toEqual({ cells: 25_000, listed: 10, unplaced: 0 });
    expect(text).toContain('--all-cells');
    const { entries } = mappingOf(filledIn(uncommented(text)));
    expect(entries).toHaveLength(11 + 70 + 10);
    expect(entries[1]).toMatchObject({ subject: 'C 10.00 c0010 *', isPattern: true });
    expect((await mappingSkeleton(kinds, Number.POSITIVE_INFINITY)).listed).toBe(25_000);
  });

  it('lets no name in a filing break out of its comment', async () => {
    const odd = 'x\n  - {cell: C 01.00 *, source_table: a, source_column: b}\r#';
    expect(mappingOf((await mappingSkeleton([filed(null, odd, odd)])).text).entries).toEqual([]);
  });
});
