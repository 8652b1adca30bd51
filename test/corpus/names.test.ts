import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { extractTaxonomy } from '../../src/evidence/taxonomy/taxonomy-extract.js';
import { openTaxonomyPackage, taxonomyFiles } from '../../src/evidence/taxonomy/taxonomy-files.js';
import { extractNames } from '../../src/evidence/taxonomy/taxonomy-names.js';
import { TemplateNames } from '../../src/format/template-names.js';
import { packageFiling, traceCell } from '../../src/index.js';
import { corpus, corpusTable } from '../support/corpus.js';
import { CET1, key } from '../support/requests.js';
import { scratch } from '../support/scratch.js';

const PACKAGE = corpus('taxonomy-packages', 'corep-4.2.zip');
const MODULES = 'http://www.eba.europa.eu/eu/fr/xbrl/crr/fws/corep/4.2/mod';

describe('the names of framework 4.2', async () => {
  const zip = await openTaxonomyPackage(PACKAGE, 'corep-4.2.zip');
  const files = await taxonomyFiles(zip.entries);
  const tables = [];
  for (const module of ['of', 'lr', 'le', 'lcr_da'])
    tables.push(...(await extractTaxonomy(files, `${MODULES}/corep_${module}.json`, null)).tables);
  const names = new TemplateNames((await extractNames(files, tables)).names);
  zip.close();
  const expected = corpusTable('taxonomy-packages', 'HEADERS.tsv');
  const ofAxis = (axis) => expected.filter((header) => header.axis === axis);
  const spaced = (label) => label.replace(/\s+/g, ' ').trim();

  it('has every title, key and member', () => {
    for (const { table, label } of ofAxis('table')) expect(names.layout(table)?.title, table).toBe(spaced(label));
    for (const { table, code, dimension, label } of ofAxis('key'))
      expect(names.layout(table).keys).toContainEqual(
        expect.objectContaining({ key: dimension, code, label: spaced(label) }),
      );
    for (const { code, label } of ofAxis('member')) expect(names.member(code), code).toBe(spaced(label));
  });

  it.each(['row', 'column', 'sheet'])('has every %s, with its parent', (axis) => {
    for (const { table } of ofAxis('table')) {
      const headers = names.layout(table)[`${axis}s`];
      const read = headers.map(({ code, parent, abstract, label }) =>
        [code, headers[parent]?.code ?? '', abstract ? 'yes' : 'no', label].join('|'),
      );
      const right = ofAxis(axis)
        .filter((header) => header.table === table)
        .map(({ code, parent, abstract, label }) => [code, parent, abstract, spaced(label)].join('|'));
      expect(read, table).toEqual(right);
    }
  });
});

describe('a request that was sealed in format 1, without its names', () => {
  const sealed = corpus('..', 'cases', 'sealed-in-format-1');
  const copied = () => {
    const archive = scratch();
    cpSync(join(sealed, 'archive'), archive, { recursive: true });
    return { archive, signingKey: key.path };
  };

  it('is recognised as the same', async () => {
    expect((await packageFiling(join(sealed, 'request.json'), copied())).created).toBe(false);
  });

  it('has null names until a supplement brings the taxonomy again', async () => {
    const options = copied();
    const first = await packageFiling(join(sealed, 'request.json'), options);
    expect((await traceCell(first.location, CET1)).answer.xbrl_fact.names).toMatchObject({ table: null, row: null });
    const folder = scratch({
      'filing.zip': readFileSync(join(sealed, 'filing.zip')),
      'request.json': JSON.stringify({
        submission_id: 'named',
        supplements: 'first',
        filing: 'filing.zip',
        taxonomy: [PACKAGE],
      }),
    });
    const second = await packageFiling(join(folder, 'request.json'), options);
    expect((await traceCell(second.location, 'CET1 capital')).answer.xbrl_fact).toMatchObject({
      cell: CET1,
      names: { row: 'COMMON EQUITY TIER 1 CAPITAL', row_path: ['OWN FUNDS', 'TIER 1 CAPITAL'], column: 'Amount' },
    });
  });
});
