import { copyFileSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { auditArchive } from '../../../src/archive/audit.js';
import { writeCheckpoints } from '../../../src/archive/checkpoint.js';
import { commitBundle } from '../../../src/archive/commit.js';
import { listRegister } from '../../../src/archive/register.js';
import { sha256 } from '../../../src/base/hash.js';
import { fileRanges } from '../../../src/bundle/file-ranges.js';
import { verifyBundle } from '../../../src/bundle/verify-bundle.js';
import { type Additions, fromLaterRelease } from '../../support/later-release.js';
import { entriesOf, rawZip, unpacked } from '../../support/rezip.js';
import { codesOf, draftOf, FOLDER, KEY, memoryRanges, NOW, portsOf, SERIES, sealed } from '../../support/sealing.js';

const TOO_NEW = { code: 'FORMAT_TOO_NEW', message: expect.stringContaining('Install a newer') };
const audit = (store) => auditArchive(store, { trust: KEY.trust, now: () => NOW });

async function replace(path: string, additions: Additions) {
  const later = await fromLaterRelease(path, additions);
  rmSync(path);
  copyFileSync(later, path);
}

describe.each([
  [
    'kind',
    (text: string) => text.replace('Kind: submission', 'Kind: attestation').replace(/^Evidence-Module.*\n/m, ''),
  ],
  ['format', (text: string) => text.replace('Format: 2', 'Format: 3')],
])('a bag of an unknown %s', async (_, edit) => {
  const ports = portsOf();
  const { entry } = await commitBundle(draftOf('later'), ports);
  await commitBundle(draftOf('other', { series: { ...SERIES, entity: 'OTHER' } }), ports);
  await replace(entry.location, { edits: { 'bag-info.txt': edit } });

  it('is too new to verify or list', async () => {
    await expect(verifyBundle(fileRanges(entry.location), KEY.trust)).rejects.toMatchObject(TOO_NEW);
    await expect(listRegister(ports.store)).rejects.toMatchObject(TOO_NEW);
  });

  it('keeps an audit from passing, but not from checking the rest', async () => {
    const result = await audit(ports.store);
    expect([result.passed, codesOf(result)]).toEqual([false, [`VERSION_TOO_NEW ${FOLDER}v000001.zip`]]);
    expect(result.timestamps.absent).toBe(1);
  });

  it("stops only its own entity's checkpoint", async () => {
    const { written, problems } = await writeCheckpoints(ports);
    expect(written.map(({ checkpoint }) => checkpoint.entity)).toEqual(['OTHER']);
    expect(problems).toMatchObject([{ code: 'CHECKPOINT_NOT_WRITTEN', remedy: TOO_NEW.message }]);
  });
});

it('calls an unknown kind altered if it was not signed', async () => {
  const files = await unpacked(await sealed());
  const info = String(files['bag-info.txt']).replace('Kind: submission', 'Kind: attestation');
  const tags = String(files['tagmanifest-sha256.txt']).replace(sha256(files['bag-info.txt']), sha256(info));
  for (const changes of [{}, { 'tagmanifest-sha256.txt': tags }]) {
    const zip = rawZip(entriesOf({ ...files, 'bag-info.txt': info, ...changes }));
    expect((await verifyBundle(memoryRanges(zip), KEY.trust)).intact).toBe(false);
  }
});

it('audits a checkpoint with added keys, and carries its lost head on without them', async () => {
  const ports = portsOf();
  const { entry } = await commitBundle(draftOf('first'), ports);
  const [first] = (await writeCheckpoints(ports)).written;
  await replace(first.link.location, { keys: true });
  expect((await audit(ports.store)).passed).toBe(true);
  rmSync(entry.location);
  const { written, problems } = await writeCheckpoints(ports);
  expect(written[0].checkpoint.series).toEqual(first.checkpoint.series);
  expect(problems).toMatchObject([{ code: 'SERIES_MISSING' }]);
});
