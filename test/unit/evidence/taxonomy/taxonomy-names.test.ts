import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { extractTaxonomy } from '../../../../src/evidence/taxonomy/taxonomy-extract.js';
import { extractNames, NAMING_LINKBASE } from '../../../../src/evidence/taxonomy/taxonomy-names.js';
import { TemplateNames } from '../../../../src/format/template-names.js';

const FOLDER = join(import.meta.dirname, '../../../../examples/bank/taxonomy');
const MODULE = 'http://www.eba.europa.eu/eu/fr/xbrl/crr/fws/corep/4.2/mod/corep_of.json';
const CET1 = 'C 01.00 r0020 c0010';

/** The example bank's names, with the files whose URL ends in `ending` changed. */
async function namesWith(ending = '', change = (text) => text) {
  const files = async (url) => {
    const path = join(FOLDER, url.replace('http://', ''));
    if (!existsSync(path)) return undefined;
    const text = readFileSync(path, 'utf8');
    return Buffer.from(url.endsWith(ending) ? change(text) : text);
  };
  const { tables } = await extractTaxonomy(files, MODULE, null);
  const { names, linkbases } = await extractNames(files, tables);
  return { names: new TemplateNames(names), read: Object.keys(linkbases) };
}

describe('names from linkbases', () => {
  it('names a cell of the example bank, from files that submit uploads', async () => {
    const { names, read } = await namesWith();
    expect(names.of(CET1)).toMatchObject({
      table: 'Capital Adequacy - Own funds definition',
      row: 'COMMON EQUITY TIER 1 CAPITAL',
      row_path: ['OWN FUNDS', 'TIER 1 CAPITAL'],
      column: 'Amount',
    });
    expect(read.filter((url) => NAMING_LINKBASE.test(url))).toHaveLength(13);
  });

  it('puts totals after their parts where the table says so', async () => {
    const { names } = await namesWith('rend.xml', (text) => text.replaceAll('parent-first', 'children-first'));
    const rows = names.layout('C 01.00').rows.map(({ code, depth }) => `${code} ${depth}`);
    const partsOfCet1 = ['0040 4', '0060 4', '0030 3', '0130 3', '0200 3', '0310 4', '0300 3'];
    expect(rows).toEqual([...partsOfCet1, '0020 2', '0530 2', '0015 1', '0750 1', '0010 0']);
  });

  it.each(['rend', 'lab-en', 'lab-codes'])('loses only one table to a broken %s file', async (kind) => {
    const { names } = await namesWith(`c_01.00-${kind}.xml`, (text) => text.slice(0, -40));
    expect(names.label(CET1)).toBeNull();
    expect(names.label('C 03.00 r0010 c0010')).toBe('CET1 Capital ratio');
  });
});
