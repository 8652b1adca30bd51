import { describe, expect, it } from 'vitest';
import { mappingMatcher } from '../../../../src/evidence/mapping/match-mapping.js';
import { readMapping } from '../../../../src/evidence/mapping/read-mapping.js';
import type { FactKind } from '../../../../src/format/fact.js';

const KIND: FactKind = {
  cell: 'C 07.00.a r0020 c0010 s0030',
  datapoint: 'dp1',
  concept: 'eba_met:qABJ',
  dimensions: { qACK: 'eba_qTP:qx1' },
  unit: 'EUR',
  decimals: '-3',
};
const UNPLACED = { ...KIND, cell: null, datapoint: null };

/** Entry N maps the column `cN` unless it names one. */
function match(entries: object[], kind = KIND, keys = {}) {
  const mappings = entries.map((entry, at) => ({ source_table: 't', source_column: `c${at}`, ...entry }));
  const mapping = readMapping({ name: 'm.json', bytes: Buffer.from(JSON.stringify(mappings)) });
  const { entry, conflict } = mappingMatcher(mapping.entries)(kind)(keys);
  return conflict?.code ?? entry?.column ?? null;
}

describe('the entry for a fact', () => {
  const PRECEDENCE = [
    { cell: 'C 07.00.a r0020 c0010 s0030', dimensions: { qACK: 'qx1' } },
    { cell: 'C 07.00.a r0020 c0010 s0030' },
    { cell: 'c07.00 r20 c10 s30' },
    { datapoint: 'DP1' },
    { concept_id: 'qABJ', dimensions: { qACK: 'eba_qTP:qx1' } },
    { cell: 'C 07.00.a r0020 c0010' },
    { cell: 'C 07.00.a r0020 *' },
    { concept_id: 'eba_met:qABJ' },
    { cell: 'C 07.00.a *' },
    { cell: 'C 07.00 *' },
  ];

  it.each(PRECEDENCE.map((entry, at) => [entry, at] as const))('is %j before all wider ones', (_, at) => {
    const entries = PRECEDENCE.slice(at);
    expect([match(entries), match(entries.toReversed())]).toEqual(['c0', `c${entries.length - 1}`]);
  });

  it.each([
    { cell: 'C 07.00.b *' },
    { cell: 'C 07.00 r0021 c0010' },
    { cell: 'C 07.00 r0021 c0010', datapoint: 'dp1' },
    { concept_id: 'qABJ', dimensions: { qACK: 'qx2' } },
    { concept_id: 'qABJ', dimensions: { qACK: 'eba_qOR:qx1' } },
    { concept_id: 'qABJ', dimensions: { constructor: 'x' } },
  ])('is not %j', (entry) => {
    expect(match([entry])).toBeNull();
  });

  it.each([
    ['a row and a column', [{ cell: 'C 07.00 r0020 *' }, { cell: 'C 07.00 * c0010' }, { cell: 'C 07.00 *' }]],
    ['two scales', [{ datapoint: 'dp1' }, { datapoint: 'dp1', source_column: 'c0', scale: 1000 }]],
    [
      'two terms',
      [
        { datapoint: 'dp1', term: 'a' },
        { datapoint: 'dp1', source_column: 'c0', term: 'b' },
      ],
    ],
    ['another datapoint', [{ cell: KIND.cell, datapoint: 'dp2' }]],
    ['another concept', [{ datapoint: 'dp1', concept_id: 'qANM' }]],
  ])('is none, with a gap, where the mapping offers %s', (_, entries) => {
    expect(match(entries)).toBe('MAPPING_CONFLICT');
  });

  it('is not chosen from two that declare different cells', () => {
    const declaring = (cell: string) => ({ cell, concept_id: 'qABJ', source_column: 'c' });
    expect(match([declaring('C 01.00 r0010 c0010'), declaring('C 01.00 r0020 c0010')], UNPLACED)).toBe(
      'MAPPING_CONFLICT',
    );
  });

  it('may be written twice', () => {
    expect(match([{ datapoint: 'dp1' }, { datapoint: 'dp1', source_column: 'c0' }])).toBe('c0');
  });

  it('is found by its concept where the fact has no datapoint', () => {
    expect(match([{ datapoint: 'dp1', concept_id: 'qABJ' }], UNPLACED)).toBe('c0');
  });

  it("can depend on the fact's keys, where only a member may drop its prefix", () => {
    const entries = [{}, { CUS: 'USD' }, { qINC: '17' }].map((dimensions) => ({ cell: 'C 07.00 *', dimensions }));
    const keys = [{ CUS: 'eba_CU:USD' }, { CUS: 'eba_CU:GBP' }, { qINC: '17' }, { qINC: 'CP:17' }];
    expect(keys.map((own) => match(entries, KIND, own))).toEqual(['c1', 'c0', 'c2', 'c0']);
  });
});
