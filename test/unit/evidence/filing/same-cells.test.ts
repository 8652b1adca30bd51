import fc from 'fast-check';
import { expect, it } from 'vitest';
import { type SyntheticFact, syntheticTable, taxonomyTexts } from '../../../support/synthetic-filing.js';
import { csvOf, type ReadFact, read, xmlOf } from './reading.js';

const text = fc
  .string({ unit: fc.constantFrom(...'aZ09#,"<&>:é€😀 \n\r\t'), minLength: 1, maxLength: 6 })
  .filter((value) => value === value.trim());
const table = fc.record({
  rows: fc.constantFrom<number | 'open'>(1, 3, 'open'),
  columns: fc.integer({ min: 1, max: 3 }),
  sheets: fc.constantFrom<number | 'open'>(0, 2, 'open'),
  type: fc.constantFrom<'monetary' | 'percent' | 'text'>('monetary', 'percent', 'text'),
  facts: fc.array(
    fc.record({
      cell: fc.nat(),
      qINC: text,
      CUS: fc.constantFrom('eba_CU:USD', 'eba_CU:GBP'),
      words: text,
      amount: fc.bigInt().map((digits) => `${digits}.50`),
    }),
    { maxLength: 8 },
  ),
});

const meanings = (facts: ReadFact[]) => facts.map(({ file: _file, line: _line, ...meaning }) => meaning);

it('gives the same facts the same cells, keys and values as XML and as CSV', async () => {
  const property = fc.asyncProperty(
    fc.array(table, { minLength: 1, maxLength: 3 }),
    fc.boolean(),
    async (drawn, factsFirst) => {
      const tables = drawn.map((shape, at) => syntheticTable(`C_0${at + 1}.00`, { ...shape, first: 100 * at + 1 }));
      const facts = tables.map(({ cells, keys }, at) =>
        drawn[at].facts.map(
          (fact): SyntheticFact => ({
            cell: cells[fact.cell % cells.length],
            keys: Object.fromEntries(keys.map((key) => [key, key === 'CUS' ? fact.CUS : fact.qINC])),
            value: drawn[at].type === 'text' ? fact.words : fact.amount,
          }),
        ),
      );
      const filing = { tables, facts: (of: (typeof tables)[number]) => facts[tables.indexOf(of)] };
      const xml = await read(xmlOf(filing, { factsFirst }), taxonomyTexts(tables));
      const csv = await read(csvOf(filing), taxonomyTexts(tables));
      expect(meanings(xml.facts)).toEqual(meanings(csv.facts));
      expect(xml.facts.map(({ cell, keys, value }) => ({ cell, keys, value }))).toEqual(
        facts.flat().map(({ cell, keys, value }) => ({ cell: cell.name, keys, value })),
      );
    },
  );
  await fc.assert(property, { seed: 20260331, numRuns: 60 });
});
