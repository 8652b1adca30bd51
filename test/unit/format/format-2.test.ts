// Everything in test/fixtures/format-2 is synthetic and frozen: every release must read it. Never make it again.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderStore } from '../../../src/adapters/folder-store.js';
import { auditArchive } from '../../../src/archive/audit.js';
import { extractRow, listExtracts } from '../../../src/archive/extracts.js';
import { listRegister, openEntry } from '../../../src/archive/register.js';
import { readTrust } from '../../../src/bundle/trust.js';
import { verifyBundle } from '../../../src/index.js';
import { impactOf } from '../../../src/questions/impact/impact.js';
import { rowsQuestion, rowsResult, withRows } from '../../../src/questions/rows/rows.js';
import { traceCell } from '../../../src/questions/trace/trace.js';
import { draftReply } from '../../../src/views/letter/reply.js';
import { withRecomputePorts } from '../../../src/wiring/recomputing.js';
import { packaged } from '../../support/requests.js';
import { scratch } from '../../support/scratch.js';
import { diffBundles } from '../../support/whole-diff.js';

const FROZEN = join(import.meta.dirname, '../../fixtures/format-2');
const [key, root, annex] = ['public-key.pem', 'timestamp-root.pem', 'annex'].map((name) => join(FROZEN, name));
const store = folderStore(join(FROZEN, 'archive'));
const bundles = await Promise.all((await listRegister(store)).map((entry) => openEntry(store, entry)));
const [liquidity, withReceipt, first, corrected] = bundles;
const CET1 = { text: 'C 01.00 r0020 c0010', where: {} };

function copyOfArchive(): string {
  const archive = scratch();
  cpSync(store.location, archive, { recursive: true });
  return archive;
}

it('verifies every bundle, extract, timestamp and checkpoint of format 2', async () => {
  const trust = await readTrust({ keys: [key], timestampRoots: [root] });
  expect(await auditArchive(store, { trust, now: () => new Date() })).toMatchObject({
    passed: true,
    bundles: 4,
    extracts: 1,
    checkpoints: 1,
    timestamps: { invalid: 0, unconfirmed: 0, absent: 0 },
  });
  expect(bundles.map(({ info }) => [info.format, info.kind])).toEqual([
    [2, 'submission'],
    [2, 'supplement'],
    [2, 'submission'],
    [2, 'resubmission'],
  ]);
});

it('gives the whole answers that were sealed, from a wide and a long mart', async () => {
  const answers = JSON.parse(readFileSync(join(FROZEN, 'answers.json'), 'utf8'));
  expect(answers).toHaveLength(2);
  for (const sealed of answers) expect(await traceCell(corrected, sealed.query, store)).toMatchObject(sealed);
  expect((await traceCell(withReceipt, { text: 'C 76.00 r0010 c0010', where: {} })).answer).toMatchObject({
    recomputation: { status: 'reproduced', bridge: { total: '84000000000' } },
    reconciliations: [{ against: 'Treasury report', outcome: 'explained' }],
    receipt: { stated_reference: 'R-2026-0417' },
  });
});

it('compares, searches and replies from it', async () => {
  const { changes } = await diffBundles(first, corrected);
  expect(changes).toContainEqual(
    expect.objectContaining({ cell: 'C 01.00 r0750 c0010', difference: '-60000000', logic: 'unchanged' }),
  );
  const impact = await impactOf(store, { table: 'landing/capital_instruments.csv', column: 'amount' });
  expect(impact.bundles.map(({ cells }) => cells.length)).toEqual([15, 15]);
  expect(String(await draftReply(corrected, [CET1], 'md'))).toContain(corrected.id);
});

it('finds the source rows in its annex', async () => {
  const question = await rowsQuestion(corrected, CET1);
  const { status, value, tables } = await withRecomputePorts({ annex }, (ports) =>
    withRows(question, ports, (found) => rowsResult(found, {})),
  );
  expect([status, value, tables[0].rows.length]).toEqual(['reproduced', '4250001234.56', 5]);
});

it('lists its extract with the letter, and finds that it says what the original says', async () => {
  const { extracts, problems } = await listExtracts(store, {});
  const row = await extractRow(extracts[0]);
  expect([extracts.length, problems]).toEqual([1, []]);
  expect(row).toMatchObject({ bundle_id: corrected.id, attachments: [{ name: 'letter.md' }] });
  const against = corrected.location;
  expect(await verifyBundle(row.location, { trust: [key], timestampRoots: [root], against })).toMatchObject({
    intact: true,
    signer: { status: 'trusted' },
    problems: [],
  });
});

it('recognises the request that it sealed', async () => {
  const result = await packaged(join(FROZEN, 'request/request.json'), { archive: copyOfArchive() });
  expect(result).toMatchObject({ created: false, bundle_id: liquidity.id });
});

it('takes a supplement to it, which recomputes from the annex', async () => {
  const request = { submission_id: 'later', filing: 'filing.zip', supplements: withReceipt.info.submissionId };
  const filing = await withReceipt.read(withReceipt.members.find((member) => member.startsWith('data/filing/')));
  const folder = scratch({ 'request.json': JSON.stringify({ ...request, reason: 'Asked for' }), 'filing.zip': filing });
  cpSync(annex, join(folder, 'annex'), { recursive: true });
  const settings = { archive: copyOfArchive(), annex: join(folder, 'annex') };
  expect(await packaged(join(folder, 'request.json'), settings)).toMatchObject({
    version: 3,
    kind: 'supplement',
    coverage: { cells_traced: 3, facts_reproduced: 3 },
  });
});
