import { cpSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { type SchemaName, schemaProblems } from '../../src/format/schemas.js';
import { BANK, bankArchive } from '../support/bank-archive.js';
import { cli } from '../support/cli.js';
import { CET1, caseWith } from '../support/requests.js';
import { scratch } from '../support/scratch.js';

const { demo, archive, signingKey } = bankArchive();
const copy = scratch();
cpSync(archive, copy, { recursive: true });
const BUNDLE = `${BANK}/corep_of/2026-03-31`;
const run = (args: string[]) => cli([...args, '--json'], { cwd: scratch(), env: { COREP_EVIDENCE_ARCHIVE: copy } });

describe('what a command prints with --json fits its schema', () => {
  it('demo-result', () => expect(schemaProblems('demo-result', demo)).toEqual([]));

  it.each<[SchemaName, string[]]>([
    ['check-result', ['check', caseWith('plain-xbrl')]],
    ['checkpoint-result', ['checkpoint', '--signing-key', signingKey, '--output', 'kept']],
    ['doctor-result', ['doctor']],
    ['download-result', ['download', BUNDLE]],
    ['export-result', ['facts', BUNDLE, '--output', 'facts.csv']],
    ['reply-result', ['reply', BUNDLE, CET1, '--output', 'reply.md']],
    ['verifier-result', ['verifier', '--output', 'page.html']],
  ])('%s', async (schema, args) => expect(schemaProblems(schema, (await run(args)).json)).toEqual([]));

  it.each<[SchemaName, string]>([
    ['filed-fact', 'facts'],
    ['lineage-row', 'lineage'],
  ])('%s, on every line', async (schema, command) => {
    const lines = (await run([command, BUNDLE])).stdout.trim().split('\n');
    expect(lines.flatMap((line) => schemaProblems(schema, JSON.parse(line)))).toEqual([]);
  });
});
