import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { duckdbEngine } from '../../../src/adapters/duckdb.js';
import { packageFile } from '../../../src/base/package-files.js';
import { scratch } from '../../support/scratch.js';

const folder = scratch({ 'export.csv': 'a\n1\n', 'other.csv': 'a\n2\n' });

async function started(limits = {}) {
  const session = await duckdbEngine(limits)([join(folder, 'export.csv')], scratch());
  onTestFinished(() => session.close());
  return session;
}

describe('the engine', () => {
  it('reads its exports and no other file, and cannot be given more', async () => {
    const session = await started();
    expect(await session.run(`FROM '${folder}/export.csv'`)).toEqual([['1']]);
    await expect(session.run(`FROM '${folder}/other.csv'`)).rejects.toThrow(/Permission Error/);
    await expect(session.run(`COPY (SELECT 1) TO '${folder}/new.csv'`)).rejects.toThrow(/Permission Error/);
    await expect(session.run('SET enable_external_access = true')).rejects.toThrow(/locked|Cannot/);
    await expect(session.run(`LOAD '${folder}/other.csv'`)).rejects.toThrow(/Permission Error/);
    expect(existsSync(join(folder, 'new.csv'))).toBe(false);
    const names = "'autoinstall_known_extensions', 'autoload_known_extensions', 'enable_external_access'";
    expect(await session.run(`SELECT DISTINCT value FROM duckdb_settings() WHERE name IN (${names})`)).toEqual([
      ['false'],
    ]);
  });

  it('is stopped at its time limit', async () => {
    const endless = 'SELECT sum(a.range * b.range) FROM range(1000000000) a, range(1000000000) b';
    const result = started({ seconds: 1 }).then((session) => session.run(endless));
    await expect(result).rejects.toMatchObject({
      hasEnded: true,
      message: expect.stringContaining('limit of 1 seconds'),
    });
  });

  it('refuses to pass its limits on memory and disk', async () => {
    const session = await started({ memoryMib: 32, diskMib: 1 });
    const large = 'CREATE TABLE t AS SELECT md5(CAST(range AS VARCHAR)) FROM range(100000000)';
    await expect(session.run(large)).rejects.toThrow(/Out of Memory/);
  });

  it('says what to install where DuckDB is absent', async () => {
    const alone = scratch({ 'process.mjs': readFileSync(packageFile('dist/adapters/duckdb-process.js')) });
    await expect(duckdbEngine({}, join(alone, 'process.mjs'))([], alone)).rejects.toThrow(
      /Install the package @duckdb/,
    );
  });
});
