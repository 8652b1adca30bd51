import { describe, expect, it } from 'vitest';
import { readRunLog, screenRunLog } from '../../../../src/evidence/run-log/run-log.js';
import type { StepShape } from '../../../../src/evidence/run-log/run-log-change.js';
import { runLogEvidence } from '../../../../src/evidence/run-log/run-log-evidence.js';
import type { PathTable } from '../../../../src/evidence/trace-path.js';
import { codes, fitting, source } from '../control-samples.js';

const HASH = 'ab'.repeat(32);
const HEADER = 'run,table,row_count,rows_rejected,rejection_reason,control_total,source_location,time';
const [startedAt, endedAt] = ['2026-05-04T01:00:00.500000Z', '2026-05-04T02:00:00.000000Z'];

function table(name: string, runId: string | null, upstream: string[], rowCount: number | null = null): PathTable {
  return {
    namespace: 'db',
    table: name,
    isFile: false,
    producer: runId === null ? null : { runId, startedAt, endedAt, rowCount },
    readAt: endedAt,
    replacedAt: null,
    upstream: upstream.map((input) => ({ namespace: 'db', table: input })),
    columns: [],
    columnsKnown: true,
  };
}

const RAW = table('raw.items', null, []);
const CHAIN = [table('mart.c0100', 'r2', ['stg.items']), table('stg.items', 'r1', ['raw.items']), RAW];
const pathOf = (tables: PathTable[]) => ({ martTable: 'mart.c0100', martColumn: 'cet1', tables, complete: true });

function evidence(rows: string[], shape: Partial<StepShape> = {}, tables = CHAIN) {
  const result = runLogEvidence(readRunLog(source(HEADER, ...rows)), pathOf(tables), {
    shapeOf: ({ table }) => ({ groups: table === 'mart.c0100', filters: [], ...shape }),
    otherRunIds: () => ['pipeline'],
  });
  return { ...fitting('run_log', result.runLog), codes: codes(result), gaps: result.gaps, findings: result.findings };
}

describe('screening a run log', () => {
  it('stores the known columns only, without credentials, in a form that reads back the same', () => {
    const screened = screenRunLog(
      source(
        'Run ID;Table;Rows loaded;Control total;Source file;SHA256;Failed row;Loaded at',
        `r1;raw.items;12.497;1,2340;https://loader:hunter2@files.example/a,b.csv;${HASH.toUpperCase()};holder@example.org;13.05.2026`,
      ),
    );
    expect(screened.bytes.toString()).not.toMatch(/hunter2|holder@/);
    expect(screened.removed).toEqual(['column Failed row', 'credentials in source_location']);
    expect(readRunLog({ ...source(), bytes: screened.bytes }).tables.get('raw.items')).toMatchObject([
      {
        row_count: 12497,
        control_total: '1.234',
        source_location: 'https://files.example/a,b.csv',
        source_sha256: HASH,
        time: '2026-05-13T00:00:00.000000Z',
      },
    ]);
  });

  it('refuses a hash of another kind', () => {
    expect(() => screenRunLog(source('table,row_count,sha256', 't,1,abc'))).toThrow('line 2: source_sha256 is not');
  });
});

describe('run log evidence', () => {
  it('shows counts, totals and rejections from the mart upstream, as reported', () => {
    const result = evidence([
      'r1,raw.items,100,,,900,s3://landing/a.csv',
      'R1,stg.items,97,3,amount > 0,1200',
      'r2,c0100,1,0,,1200',
    ]);
    expect(result).toMatchObject({ status: 'listed', basis: 'reported', tables_not_logged: [], codes: [] });
    expect(result.stages).toMatchObject([
      { table: 'mart.c0100', change: { explanation: 'grouping', total_difference: '0' } },
      {
        rejections: [{ rows: 3, reason: 'amount > 0' }],
        change: { explanation: 'rejections', row_difference: -3, total_difference: '300' },
      },
      { sources: [{ location: 's3://landing/a.csv' }], change: null },
    ]);
  });

  it.each([
    [{}, 'the SQL neither filters nor groups'],
    [{ groups: null, filters: null }, 'the lineage does not show'],
  ])('finds a drop that nothing explains, given %j', (shape, words) => {
    const { findings } = evidence(['r1,raw.items,100', 'r1,stg.items,90,3'], shape);
    expect(findings).toMatchObject([
      { code: 'RUN_LOG_UNEXPLAINED_DROP', message: expect.stringContaining(`7 rows: ${words}`) },
    ]);
  });

  it('lets a filter explain a drop, also across a stage that is not logged', () => {
    const result = evidence(['r1,raw.items,100', 'r2,c0100,90'], { groups: false, filters: ['amount > 0'] });
    expect(result.stages[0].change).toMatchObject({
      from_table: 'raw.items',
      explanation: 'filter',
      rows_unaccounted: 10,
    });
    expect(result).toMatchObject({ tables_not_logged: ['stg.items'], codes: [] });
  });

  it.each([[['raw.items', 'raw.rates']], [['stg.items']]])('does not compare a table made from %j', (inputs) => {
    const result = evidence(['pipeline,raw.items,100', 'r1,stg.items,5'], {}, [table('stg.items', 'r1', inputs), RAW]);
    expect(result).toMatchObject({ stages: [{ change: null }, { change: null }], codes: [] });
  });

  it('ignores other runs, and says so where the log has nothing else', () => {
    expect(evidence(['old,stg.items,5', 'r1,stg.items,7', 'r9,elsewhere,1']).stages).toMatchObject([
      { row_count: 7, lines: [3] },
    ]);
    expect(evidence([`old,stg.items,5,,,,,${endedAt}`])).toMatchObject({
      status: 'none_listed',
      codes: ['gap RUN_LOG_OTHER_RUN'],
    });
  });

  it("asks for the loader's events where an origin is logged under a run that nothing recorded", () => {
    expect(evidence(['load,raw.items,5']).gaps).toMatchObject([
      { code: 'RUN_LOG_OTHER_RUN', subject: 'raw.items', remedy: expect.stringContaining('`lineage.events`') },
    ]);
  });

  it('ties a row without a run by its time', () => {
    const result = evidence([',stg.items,5,,,,,2026-05-04 01:00:00', ',stg.items,6,,,,,2026-05-04 02:00:01']);
    expect(result.stages).toMatchObject([{ row_count: 5, run_id: null }]);
  });

  it('adds up source files and reasons, and counts a repeated row once', () => {
    const rows = [
      'r1,stg.items,60,1,late,10,a.csv',
      'r1,stg.items,60,2,void,10,a.csv',
      'r1,stg.items,40,1,late,,b.csv',
    ];
    expect(evidence([...rows, rows[2]]).stages).toMatchObject([
      { row_count: 100, rows_rejected: 4, control_total: null },
    ]);
  });

  it('uses neither rows that disagree nor a name that fits two tables', () => {
    const result = evidence(['r1,raw.items,9', 'r1,stg.items,5', 'r1,stg.items,6', 'r2,c0100,5'], { groups: false });
    expect(result).toMatchObject({ tables_not_logged: ['stg.items'], codes: ['gap RUN_LOG_AMBIGUOUS'] });
    expect(evidence(['r1,items,5'])).toMatchObject({ stages: [], codes: ['gap RUN_LOG_AMBIGUOUS'] });
  });

  it('finds a total that changes over the same rows, and a count that the lineage contradicts', () => {
    expect(evidence(['r1,raw.items,5,,,0', 'r1,stg.items,5,,,1']).codes).toEqual(['finding RUN_LOG_TOTAL_CHANGED']);
    expect(evidence(['r1,stg.items,5'], {}, [table('stg.items', 'r1', [], 6)]).codes).toEqual([
      'finding RUN_LOG_COUNT_DIFFERS',
    ]);
  });

  it.each(['not_supplied', 'unreadable'] as const)('claims nothing when the log is %s', (status) => {
    const { runLog } = runLogEvidence({ status }, pathOf(CHAIN), { shapeOf: () => ({ groups: null, filters: null }) });
    expect(fitting('run_log', runLog)).toMatchObject({ status, stages: [], member: null });
  });
});
