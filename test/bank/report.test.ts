import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sha256 } from '../../src/base/hash.js';
import { bankArchive } from '../support/bank-archive.js';
import { cli } from '../support/cli.js';
import { caseWith } from '../support/requests.js';
import { unpacked } from '../support/rezip.js';
import { scratch } from '../support/scratch.js';

describe('the pages for auditors', () => {
  it("has demo put its bundle's own report beside the archive", async () => {
    const { demo, archive } = bankArchive();
    expect(demo.report).toBe(join(archive, '../START-HERE.html'));
    expect(sha256(readFileSync(demo.report))).toBe(sha256((await unpacked(demo.location))['START-HERE.html']));
  });

  it('has check --report write a draft and nothing else', async () => {
    const cwd = scratch();
    const { exit, json } = await cli(['check', caseWith('own-funds'), '--report', 'draft.html', '--json'], { cwd });
    expect([exit, json.status, readdirSync(cwd)]).toEqual([0, 'partial', ['draft.html']]);
    const html = readFileSync(join(cwd, 'draft.html'), 'utf8');
    expect(html).toMatch(/Draft, not sealed.*This is a draft.*MART_MISMATCH.*nothing to verify/s);
    expect(html).not.toMatch(/Version \d/);
  });

  it('has verifier write one file and give its hash', async () => {
    const { json } = await cli(['verifier', '--json'], { cwd: scratch() });
    expect(sha256(readFileSync(json.path))).toBe(json.sha256);
    expect(readFileSync(json.path, 'utf8')).toContain("default-src 'none'");
  });
});
