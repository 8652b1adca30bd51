import { readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { afterAll, describe, expect, it } from 'vitest';
import { bankQuestions, OWN_FUNDS } from '../support/bank-questions.js';
import { cli } from '../support/cli.js';
import { lockedBucket } from '../support/locked-bucket.js';
import { scratch } from '../support/scratch.js';
import { filed, HOSTILE, TOTAL } from '../unit/questions/filings.js';
import { libreOffice } from './servers/libreoffice.js';
import { startMinio } from './servers/minio.js';

const minio = await startMinio();
afterAll(() => minio.stop());
const { bucket, client } = await lockedBucket(minio.env);
const { json: demo } = await cli(['demo', scratch(), '--json']);
for (const { location } of demo.bundles) {
  const Key = `bank/${relative(demo.archive, location)}`;
  await client.send(new PutObjectCommand({ Bucket: bucket, Key, Body: readFileSync(location) }));
}
rmSync(demo.archive, { recursive: true });

const archive = `s3://${bucket}/bank`;
const [Q1, Q2] = [`${OWN_FUNDS}/2026-03-31`, `${OWN_FUNDS}/2026-06-30`];

async function saved(name: string, ...args: string[]): Promise<string> {
  const output = join(scratch(), name);
  const { exit, stderr } = await cli([...args, '--archive', archive, '--output', output], { env: minio.env });
  expect([exit, stderr]).toEqual([0, '']);
  return output;
}

describe("questions to the example bank's archive in MinIO, with no other server", () => {
  bankQuestions(archive, minio.env);

  it('drafts a reply that Writer opens as a letter', async () => {
    const file = await saved('reply.docx', 'reply', Q1, 'C 01.00 r0130 c0010', 'total risk exposure amount');
    const text = (await (await libreOffice('writer')).convert(file, 'txt:Text (encoded):UTF8'))['reply.txt'].toString();
    const figure = ['The figure', 'Method', 'Source data', 'Checks', 'System and owners'];
    const parts = ['Dear Sir or Madam,', ...figure, ...figure, 'Yours faithfully,', 'Annex'];
    expect(text.split(/\r?\n/).filter((line) => parts.includes(line))).toEqual(parts);
    expect(text).toContain('Our register lists a manual adjustment of EUR\u00a012,000,000');
    expect(text).toContain(demo.trace.bundle.bundle_id);
  });

  it('exports a diff and an impact that Calc opens, with amounts as numbers', async () => {
    const calc = await libreOffice();
    const diff = await calc.sheets(await saved('diff.xlsx', 'diff', Q1, Q2));
    expect(diff.Changes[1].slice(0, 9)).toEqual([
      'C 01.00 r0010 c0010',
      null,
      'Own funds',
      'changed',
      5440000000,
      null,
      5498400000,
      null,
      58400000,
    ]);
    expect(diff.SQL.map(([, line]) => line)).toContainEqual(expect.stringMatching(/^\+ .*0\.40/));
    const impact = await calc.sheets(await saved('impact.xlsx', 'impact', 'stg_exposures', '--bundle', Q1));
    expect([impact.Impact.length, impact['Upstream and downstream'].length]).toEqual([158, 7]);
  });
});

describe('facts that a spreadsheet would round, strip or run', async () => {
  const { location } = await filed(HOSTILE);
  const opened = async (name: string) =>
    Object.values(await (await libreOffice()).sheets(await saved(name, 'facts', location)))[0];

  it('reach Calc from XLSX as they were filed', async () => {
    const [, ...rows] = await opened('facts.xlsx');
    expect(rows[0][0]).toBe(TOTAL);
    expect(rows.map(([, , amount, text]) => amount ?? text)).toEqual([
      '-12345678901234567890.123',
      -20,
      3,
      '007',
      '=1+1',
      'a;=1+1\n@b, "é"',
      '-5',
    ]);
  });

  it('start no formula in Calc from CSV', async () => {
    expect((await opened('facts.csv'))[5][3]).toBe("'=1+1");
  });
});
