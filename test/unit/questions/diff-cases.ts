import { rmSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { describe, expect, it } from 'vitest';
import { schemaProblems } from '../../../src/format/schemas.js';
import { FILE, INGEST } from '../../support/pipeline-events.js';
import { scratch } from '../../support/scratch.js';
import { syntheticTable, writeTaxonomy } from '../../support/synthetic-filing.js';
import { diffBundles } from '../../support/whole-diff.js';
import { CLOSED, COUNT, EXPOSURE, entry, filed, MAPPINGS, martRun, OTHER, ROWS, type Row, TOTAL } from './filings.js';

type Filed = Awaited<ReturnType<typeof filed>>;
const first = await filed();
const MOVED: Row[] = [
  [TOTAL, '1000.00000000000000000001'],
  [COUNT, '2.0e1'],
  [OTHER, '987654321'],
  [EXPOSURE, '700', 'CP2'],
  [EXPOSURE, '40', 'CP3'],
];

async function compared(after: Filed, before = first) {
  const diff = await diffBundles(before.bundle, after.bundle);
  expect(schemaProblems('diff', diff)).toEqual([]);
  const brief = diff.changes.map((one) =>
    [one.cell, ...Object.values(one.keys), one.change, ...one.also_changed, `logic ${one.logic}`].join(' '),
  );
  return { ...diff, brief };
}

describe('diff', async () => {
  const dataOnly = await filed({ rows: MOVED, again: true, request: { reason: 'A late booking' } });

  it('shows a change of data alone: other runs, the same logic, exact differences', async () => {
    const { brief, changes, counts, sql, after } = await compared(dataOnly);
    expect(brief).toEqual([
      `${TOTAL} changed runs logic unchanged`,
      `${EXPOSURE} CP1 removed runs logic unchanged`,
      `${EXPOSURE} CP3 added runs logic unchanged`,
    ]);
    expect(changes.map((one) => [one.before, one.after, one.difference])).toEqual([
      ['1000', '1000.00000000000000000001', '0.00000000000000000001'],
      ['500', null, null],
      [null, '40', null],
    ]);
    expect([counts.unchanged, sql, after.stated_reason]).toEqual([3, [], 'A late booking']);
    expect(JSON.stringify(changes)).not.toContain('late booking');
  });

  it('shows a change of SQL alone under values that stayed, with the SQL once', async () => {
    const { brief, sql, paths } = await compared(await filed({ runs: [INGEST, martRun("kind <> 'fee'"), FILE] }));
    const cells = [TOTAL, COUNT, `${EXPOSURE} CP1`, `${EXPOSURE} CP2`];
    expect(brief).toEqual(cells.map((cell) => `${cell} same_value sql logic changed`));
    expect(sql).toHaveLength(1);
    expect(sql[0].diff).toContain("\n-where kind = 'loan'\n+where kind <> 'fee'");
    expect(paths[0].steps).toMatchObject([{ column: 'total', after: expect.stringContaining("where: kind <> 'fee'") }]);
  });

  it("shows other SQL in the filing's own run", async () => {
    const writing = (sql: string) => filed({ runs: [INGEST, martRun(), { ...FILE, sql }] });
    const { brief, sql } = await compared(
      await writing('select total / 1000 from db.mart.totals'),
      await writing('select total from db.mart.totals'),
    );
    expect([brief[0], sql[0].table]).toEqual([`${TOTAL} same_value sql logic changed`, 'file']);
  });

  it('shows another mapping or adjustment under a value that stayed', async () => {
    const { brief } = await compared(
      await filed({
        mappings: [entry(TOTAL, 'total', { scale: '1000' }), ...MAPPINGS.slice(1)],
        request: { adjustments: 'adjustments.csv' },
        files: { 'adjustments.csv': `cell,amount,reason,maker,checker\n${COUNT},2,Late,finance,audit\n` },
      }),
    );
    expect(brief).toEqual([
      `${TOTAL} same_value mapping logic changed`,
      `${COUNT} same_value adjustment logic unchanged`,
    ]);
  });

  it('says what it could not compare, where one side has no lineage', async () => {
    const { changes, gaps } = await compared(
      await filed({ rows: MOVED, runs: [], request: { adjustments: undefined } }),
    );
    expect(changes).toHaveLength(3);
    expect(gaps).toMatchObject([{ code: 'LOGIC_NOT_COMPARED', message: expect.stringContaining('For 3 facts') }]);
    expect(changes[0]).toMatchObject({
      also_changed: [],
      not_compared: ['runs', 'sql', 'adjustment'],
      logic: 'unknown',
    });
  });

  it('does not call the logic unchanged when a job without SQL has other code', async () => {
    const ingest = { ...INGEST, jobFacets: { sourceCodeLocation: { type: 'git', version: 'abc123' } } };
    const { brief } = await compared(await filed({ rows: MOVED, runs: [ingest, martRun(), FILE] }));
    expect(brief[0]).toBe(`${TOTAL} changed logic unknown`);
  });

  it('matches by cell across taxonomies, and marks a cell that means something else', async () => {
    const tables = [CLOSED, syntheticTable('C_28.00', { rows: 'open', first: 900 })];
    const edit = (xml: string) => xml.replace('decimals="-3"', 'decimals="-4"');
    const { changes } = await compared(await filed({ tables, format: 'xml', edit }));
    expect(changes.map(({ cell, change, redefined, also_changed }) => [cell, change, redefined, also_changed])).toEqual(
      [
        [TOTAL, 'changed', false, []],
        [EXPOSURE, 'same_value', true, ['taxonomy']],
        [EXPOSURE, 'same_value', true, ['taxonomy']],
      ],
    );
  });

  it('counts duplicates that agree as one, and chooses between none that disagree', async () => {
    const { changes } = await compared(await filed({ rows: [...ROWS, [TOTAL, '1000'], [COUNT, '21']] }));
    expect(changes).toMatchObject([{ cell: COUNT, change: 'added', before: null, after: '21' }]);
  });

  describe('where a side has no taxonomy', async () => {
    const csv = await filed({ rows: MOVED, taxonomy: false, mappings: [] });
    const xml = await filed({ rows: MOVED, taxonomy: false, mappings: [], format: 'xml' });
    const moved = async (after: Filed, before?: Filed) =>
      (await compared(after, before)).changes
        .filter(({ change }) => change !== 'same_value')
        .map(({ cell, change, difference }) => `${cell} ${change} ${difference}`);

    it.each([
      ['CSV by its datapoints', csv, 'dp100'],
      ['XML by its concepts and dimensions', xml, 'eba_met:qMET'],
    ])('matches %s, either way round', async (_, loose, name) => {
      const tiny = '0.00000000000000000001';
      expect(await moved(loose)).toEqual([
        `${TOTAL} changed ${tiny}`,
        `${EXPOSURE} removed null`,
        `${name} added null`,
      ]);
      expect(await moved(first, loose)).toEqual([
        `${TOTAL} changed -${tiny}`,
        `${name} removed null`,
        `${EXPOSURE} added null`,
      ]);
      expect((await compared(loose)).gaps[0]).toMatchObject({ code: 'COMPARED_WITHOUT_CELLS', subject: 'after' });
    });

    it('calls nothing added or removed when the two sides have no names in common', async () => {
      expect((await compared(xml, csv)).counts).toMatchObject({ unmatched: 10, added: 0, removed: 0 });
    });
  });
});

describe('diff where one taxonomy lacks a table', () => {
  it('does not call a cell of that table added or removed', async () => {
    const twin = syntheticTable('C_47.00');
    const spec = { format: 'xml' as const, tables: [CLOSED, twin], rows: [ROWS[0]], runs: [], mappings: [] };
    const taxonomy = scratch();
    writeTaxonomy(taxonomy, spec.tables);
    for (const path of globSync(`**/tab/${twin.stem}/*`, { cwd: taxonomy, absolute: true })) rmSync(path);
    const whole = await filed(spec);
    const lacking = await filed({ ...spec, request: { taxonomy } });
    for (const diff of [await compared(whole, lacking), await compared(lacking, whole)]) {
      expect(diff.changes).toMatchObject([{ cell: 'C 47.00 r0010 c0010', change: 'unmatched' }]);
      expect(diff.gaps.map(({ code }) => code)).toContain('COMPARED_WITHOUT_CELLS');
    }
  });
});
