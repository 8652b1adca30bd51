import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { bankArchive } from '../support/bank-archive.js';
import { ROOT, userEnv } from '../support/cli.js';
import { scratch } from '../support/scratch.js';

const { archive, publicKey, signingKey } = bankArchive();
const request = join(ROOT, 'test/fixtures/own-funds/submission.json');

const CONSUMER = `
import * as library from 'corep-evidence';
import { type AuditorResponse, type ErrorCode, EvidenceError, packageFiling, traceCell, verifyBundle } from 'corep-evidence';
declare const console: { log(text: string): void };

const { request, publicKey, signingKey } = ${JSON.stringify({ request, publicKey, signingKey })};
const codeOf = (work: Promise<unknown>): Promise<ErrorCode | null> =>
  work.then(() => null, (error) => (error instanceof EvidenceError ? error.code : null));

const { location, bundle_id, version } = await packageFiling(request, { archive: 'own', signingKey });
const { answer, bundle }: AuditorResponse = await traceCell(bundle_id, 'c01.00 r20 c10', { archive: 'own' });
const signer: 'trusted' | 'untrusted' | 'unconfirmed' = (await verifyBundle(location, { trust: [publicKey] })).signer.status;
console.log(JSON.stringify({
  names: Object.keys(library),
  version,
  value: answer.xbrl_fact.value,
  current: bundle.current,
  signers: [signer, (await verifyBundle(location)).signer.status],
  refusals: [
    await codeOf(traceCell(location, 'C 99.00 r0010 c0010')),
    await codeOf(traceCell('DUMMYLEI123456789012.CON/corep_of/2026-03-31', 'Own funds')),
    // @ts-expect-error
    await codeOf(packageFiling(request, { archive: 'own' })),
    // @ts-expect-error
    await codeOf(packageFiling(request, { archive: 'own', signingKey, requiredEvidence: ['linage'] })),
  ],
}));
`;

it('serves a strict TypeScript consumer, and heeds no settings but those it is given', () => {
  const compilerOptions = { module: 'nodenext', target: 'es2022', lib: ['es2022'], types: [], strict: true };
  const folder = scratch({
    'consumer.mts': CONSUMER,
    'tsconfig.json': JSON.stringify({ compilerOptions }),
    'corep-evidence.yaml': JSON.stringify({ archive, trust: publicKey }),
  });
  // The declarations alone, so that none can lean on a package that a consumer lacks.
  const installed = join(folder, 'node_modules/corep-evidence');
  mkdirSync(installed, { recursive: true });
  cpSync(join(ROOT, 'package.json'), join(installed, 'package.json'));
  const filter = (path: string) => path.endsWith('.d.ts') || statSync(path).isDirectory();
  cpSync(join(ROOT, 'dist'), join(installed, 'dist'), { recursive: true, filter });
  const tsc = spawnSync(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), '-p', folder], {
    encoding: 'utf8',
  });
  expect([tsc.stdout, tsc.status]).toEqual(['', 0]);

  rmSync(installed, { recursive: true });
  symlinkSync(ROOT, installed, 'junction');
  const env = userEnv({ COREP_EVIDENCE_ARCHIVE: archive, COREP_EVIDENCE_TRUST: publicKey });
  expect(JSON.parse(execFileSync(process.execPath, ['consumer.mjs'], { cwd: folder, env, encoding: 'utf8' }))).toEqual({
    names: [
      'EvidenceError',
      'checkFiling',
      'draftImpactLetter',
      'draftReply',
      'extractCells',
      'packageFiling',
      'traceCell',
      'verifyBundle',
    ],
    version: 1,
    value: '4250000000',
    current: true,
    signers: ['trusted', 'unconfirmed'],
    refusals: ['CELL_NOT_FILED', 'BUNDLE_NOT_FOUND', 'USAGE', 'SETTING_INVALID'],
  });
});
