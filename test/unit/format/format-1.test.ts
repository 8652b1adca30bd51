// The archive in test/fixtures/format-1 is synthetic and frozen: every release must read it. Never make it again.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderStore } from '../../../src/adapters/folder-store.js';
import { auditArchive } from '../../../src/archive/audit.js';
import { listRegister, openEntry } from '../../../src/archive/register.js';
import { readTrust } from '../../../src/bundle/trust.js';
import { impactOf } from '../../../src/questions/impact/impact.js';
import { filedFacts, traceCell } from '../../../src/questions/trace/trace.js';
import { draftReply } from '../../../src/views/letter/reply.js';
import { packaged } from '../../support/requests.js';
import { scratch } from '../../support/scratch.js';
import { diffBundles } from '../../support/whole-diff.js';

const FROZEN = join(import.meta.dirname, '../../fixtures/format-1');
const store = folderStore(join(FROZEN, 'archive'));
const [plain, first, supplement, corrected] = await Promise.all(
  (await listRegister(store)).map((entry) => openEntry(store, entry)),
);

it('verifies every bundle, chain and checkpoint of format 1', async () => {
  const trust = await readTrust({ keys: [join(FROZEN, 'public-key.pem')] });
  expect(await auditArchive(store, { trust, now: () => new Date() })).toMatchObject({
    passed: true,
    bundles: 4,
    checkpoints: 2,
  });
  expect([first, supplement, corrected].map(({ info }) => info.kind)).toEqual([
    'submission',
    'supplement',
    'resubmission',
  ]);
});

it('gives the whole answer that was sealed', async () => {
  const sealed = JSON.parse(readFileSync(join(FROZEN, 'retained-earnings.json'), 'utf8'));
  expect(await traceCell(corrected, sealed.query, store)).toMatchObject(sealed);
  const { answer } = await traceCell(plain, { text: 'c0020', where: {} });
  expect(answer).toMatchObject({ xbrl_fact: { value: '4250000' }, lineage_status: 'partial' });
  const values = [];
  for await (const { value } of filedFacts(first)) values.push(value);
  expect([values.length, values[2]]).toEqual([10, '4250000000']);
});

it('compares, searches and replies from it', async () => {
  const { changes } = await diffBundles(first, corrected);
  expect(changes).toContainEqual(
    expect.objectContaining({ cell: 'C 01.00 r0750 c0010', difference: '-60000000', also_changed: ['runs'] }),
  );
  const { bundles } = await impactOf(store, {
    table: 'landing/exposures.csv',
    column: 'amount',
    entity: first.info.series.entity,
  });
  expect(bundles.map(({ cells }) => cells.length)).toEqual([4, 4, 4]);
  expect((await draftReply(first, [{ text: 'dp33411', where: {} }], 'md')).toString()).toContain(first.id);
});

it('takes a supplement to it', async () => {
  const archive = scratch();
  cpSync(store.location, archive, { recursive: true });
  const request = {
    submission_id: 'later',
    filing: 'filing.zip',
    supplements: corrected.info.submissionId,
    reason: 'Asked for',
  };
  const filing = await corrected.read(corrected.members.find((member) => member.startsWith('data/filing/')));
  const folder = scratch({ 'request.json': JSON.stringify(request), 'filing.zip': filing });
  const result = await packaged(join(folder, 'request.json'), { archive });
  expect(result).toMatchObject({ version: 4, kind: 'supplement', coverage: { cells_traced: 10 } });
  expect([result.bundle.info.format, (await result.trace()).bundle.lineage_caveat]).toEqual([2, null]);
});

it('says that its lineage was judged by looser rules', async () => {
  const { bundle } = await traceCell(first, { text: 'dp33411', where: {} });
  expect(bundle.lineage_caveat).toMatch(/^Release 0\.1\.0 sealed .* looser rules.* supplement/);
  expect((await draftReply(first, [{ text: 'dp33411', where: {} }], 'md')).toString()).toContain('looser rules');
});
