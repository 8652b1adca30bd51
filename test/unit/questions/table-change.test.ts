import { describe, expect, it } from 'vitest';
import { screenSql } from '../../../src/evidence/lineage/screen-sql.js';
import { filesAndUnseen } from '../../../src/questions/diff/file-changes.js';
import { tableChange } from '../../../src/questions/diff/table-change.js';

const TABLE = 'db.mart.t';
const DATES: [string, string] = ['2026-06-30', '2026-09-30'];
const run = (sql: string | null, day: number, more: object = {}) =>
  ({
    job_name: 'job',
    run_id: `run ${day}`,
    started_at: `2026-10-${day}`,
    sql,
    outputs: [{ table: TABLE }],
    ...more,
  }) as never;

function verdict(before: string[], after: string[], isIncremental = true) {
  const runs = [before.map((sql, at) => run(sql, 10 + at)), after.map((sql, at) => run(sql, 20 + at))];
  const { sql, unseen } = tableChange({ table: TABLE, runs, isIncremental }, DATES);
  return [sql?.kind, unseen].filter(Boolean).join(' ') || 'same';
}

const ALL = 'select a from s';
const on = (date: string) => `${ALL} where d = '${date}'`;
const NEWER = 'd >= (select max(d) from "db"."mart"."t")';
const weights = (weight: string) => screenSql(`select * from (values ('AAA', ${weight})) w`).sql;

describe('the SQL of one table', () => {
  it.each([
    [on(DATES[0]), on(DATES[1]), 'reference_date'],
    [`${ALL} where d = 20260630`, `${ALL} where d = 20260930`, 'reference_date'],
    [`${on(DATES[0])} and due > '2026-06-30'`, `${on(DATES[1])} and due > '2026-06-30'`, 'reference_date'],
    [on(DATES[0]), on('2026-08-31'), 'logic'],
    [on(DATES[1]), on(DATES[0]), 'logic'],
    [on(DATES[0]), on(DATES[1]).replace('=', '<='), 'logic'],
    [ALL, 'SELECT a -- the amount\nFROM s;', 'layout'],
    [`${ALL} where k = 'a'`, `${ALL} where k = 'A'`, 'logic'],
    [ALL, `${ALL} /*! where a > 0 */`, 'logic'],
    [ALL, `${ALL} where ${NEWER}`, 'incremental_branch'],
    [`${ALL} where a > 0`, `${ALL} where ${NEWER} and a > 0`, 'incremental_branch'],
    [on(DATES[0]), `${on(DATES[1])} and id not in (select id from mart.t)`, 'incremental_branch'],
    [ALL, `${ALL} where d > (select coalesce(max(d), '1900-01-01') from t)`, 'incremental_branch'],
    [ALL, `${ALL} where ${NEWER} and a > 0`, 'logic'],
    [ALL, `${ALL} where ${NEWER} or a > 0`, 'logic'],
    [ALL, `${ALL} where d >= (select max(d) from other)`, 'logic'],
    [`${ALL} where ${NEWER}`, `${ALL} where ${NEWER.replace('>=', '>')}`, 'logic'],
    [weights('0.25'), weights('0.35'), 'values_removed'],
    ["select * from (values ('AAA', 0.25)) w", "select * from (values ('AAA', 0.35)) w", 'logic'],
    ["select * from (values ('AAA', 0.25)) w", weights('0.25'), 'values_removed'],
    ['insert into t values /* rows removed */', screenSql("insert into t values ('0010', 2.5)").sql, 'values_removed'],
    [`${ALL} -- why`, screenSql(`${ALL} -- why`).sql, 'same'],
  ])('%s against %s: %s', (before, after, expected) => {
    expect(verdict([before], [after])).toBe(expected);
  });

  it('has an incremental branch only if the table is incremental', () => {
    expect(verdict([ALL], [`${ALL} where ${NEWER}`], false)).toBe('logic');
  });

  it('lets earlier runs have the reference dates of their time', () => {
    expect(verdict([on('2026-03-31'), on(DATES[0])], [on(DATES[0]), on(DATES[1])])).toBe('reference_date');
  });

  it('has changed where the last run goes back to earlier logic, or another ran in between', () => {
    expect(verdict([ALL, `${ALL} where a > 0`], [`${ALL} where a > 0`, ALL])).toBe('logic');
    expect(verdict([ALL], [`${ALL} where a > 0`, ALL])).toBe('logic');
  });

  it('is in doubt where one side alone lists an earlier run with other logic', () => {
    expect(verdict([`${ALL} where a > 0`, ALL], [ALL])).toBe('earlier_runs earlier_runs');
  });
});

describe("dbt's checksums", () => {
  function compared(sql: string | null, checksums: (string | undefined)[]) {
    const job_name = sql ? 'model.p.t' : 'seed.p.t';
    const runs = checksums.map((checksum, at) => [run(sql, 10 + at, { job_name, checksum })]);
    const written = { table: TABLE, runs, isIncremental: false };
    const changes = new Map(sql ? [[TABLE, tableChange(written, DATES)]] : []);
    const { files, unseen } = filesAndUnseen(
      runs.map((own) => ({ sources: [], runs: own })),
      [written],
      changes,
    );
    return [...files.map(({ kind }) => kind), ...unseen.map(({ reason }) => reason)];
  }

  it.each([
    [null, ['a', 'b'], ['seed']],
    [null, ['a', 'a'], []],
    [null, ['a', undefined], ['seed_without_checksum']],
    [weights('0.25'), ['a', 'b'], ['model']],
    [weights('0.25'), ['a', 'a'], ['values_removed']],
    [ALL, ['a', 'b'], []],
  ])('of %s, being %j, show %j', (sql, checksums, expected) => {
    expect(compared(sql, checksums)).toEqual(expected);
  });
});
