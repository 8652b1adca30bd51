import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../../../src/base/package-files.js';
import { interpret } from './samples.js';

const QUARTER = packageFile('examples/bank/recordings/2026q1');
const inFolder = (folder: string) => readdirSync(join(QUARTER, folder)).map((name) => `${folder}/${name}`);

describe("the example bank's recorded reports", () => {
  it('are all read, dated and placed on a table or on the filing', () => {
    const names = ['corep_of/arelle.json', ...inFolder('dbt'), ...inFolder('gx')];
    const filing = {
      name: inFolder('corep_of').find((name) => name.endsWith('.zip')) ?? '',
      referenceDate: '2026-03-31',
    };
    const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(QUARTER, name))]));
    const { summary, gaps } = interpret(files, { filing, lineage: { filingRun: null, tables: [] } });
    expect([summary.filing.verdict, gaps]).toEqual(['passed', []]);
    expect(new Set(summary.reports.map(({ tool }) => tool))).toEqual(new Set(['arelle', 'dbt', 'great_expectations']));
    const checks = summary.reports.flatMap((report) => report.checks);
    expect(checks.filter(({ time, scope, tables }) => !time || (scope !== 'filing' && tables.length === 0))).toEqual(
      [],
    );
  });
});
