import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EvidenceError } from '../../../src/base/errors.js';
import { sha256 } from '../../../src/base/hash.js';
import { openBundle } from '../../../src/bundle/open-bundle.js';
import { verifyBundle } from '../../../src/bundle/verify-bundle.js';
import { schemaProblems } from '../../../src/format/schemas.js';
import { entriesOf, rawZip, unpacked } from '../../support/rezip.js';
import { KEY, memoryRanges, sealed } from '../../support/sealing.js';

const settings = { seed: 1, numRuns: Number(process.env.COREP_EVIDENCE_FUZZ_RUNS ?? 250) };
const path = await sealed();
const [zip, files] = [readFileSync(path), await unpacked(path)];

const edit = fc.record({
  at: fc.noBias(fc.nat()),
  remove: fc.constantFrom(0, 1, 1, 2, 4, 40),
  insert: fc.oneof(fc.uint8Array({ maxLength: 4 }), fc.constant(Uint8Array.of(255, 255, 255, 255))),
  keepLength: fc.integer({ min: 0, max: 4 }).map(Boolean),
});
const mutationsOf = (original: Buffer) =>
  fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) =>
    edits.reduce((bytes, { at, remove, insert, keepLength }) => {
      const start = at % (bytes.length + 1);
      return Buffer.concat([
        bytes.subarray(0, start),
        insert,
        bytes.subarray(start + (keepLength ? insert.length : remove)),
      ]);
    }, original),
  );

/** Undefined after a clear refusal. Any other error fails the test. */
async function orRefusal<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => {
    expect(error).toBeInstanceOf(EvidenceError);
    expect(['BUNDLE_ALTERED', 'BUNDLE_UNREADABLE', 'LIMIT_EXCEEDED', 'FORMAT_TOO_NEW']).toContain(error.code);
    return undefined;
  });
}

describe('an altered bundle', () => {
  it('fails verify for a change to any byte of any member, naming the member or the signature over it', async () => {
    const places = Object.entries(files).flatMap(([name, bytes]) => [...bytes.keys()].map((at) => ({ name, at })));
    const masks = fc.sample(fc.integer({ min: 1, max: 255 }), { seed: 1, numRuns: places.length });
    for (const [index, { name, at }] of places.entries()) {
      const changed = Buffer.from(files[name]);
      changed[at] ^= masks[index];
      const result = await verifyBundle(memoryRanges(rawZip(entriesOf({ ...files, [name]: changed }))), KEY.trust);
      const blamed = result.problems.map((problem) => problem.subject);
      const expected = name === 'tagmanifest-sha256.txt' ? 'seal/signature.der' : name;
      expect(!result.intact && blamed.includes(expected), `${name} at ${at}`).toBe(true);
    }
  });

  it('gives the sealed bytes or a clear refusal, whatever is done to its ZIP', async () => {
    const property = fc.asyncProperty(mutationsOf(zip), async (bytes) => {
      const result = await orRefusal(verifyBundle(memoryRanges(bytes), KEY.trust));
      if (result) expect(schemaProblems('verification', result)).toEqual([]);
      const bundle = await orRefusal(openBundle(memoryRanges(bytes)));
      if (result?.intact) expect(bundle?.id).toBe(sha256(files['tagmanifest-sha256.txt']));
      for (const member of bundle?.members ?? []) {
        const read = bundle && (await orRefusal(bundle.read(member)));
        if (read || result?.intact) expect(read).toEqual(files[member]);
      }
    });
    await fc.assert(property, settings);
  });

  it.each(['bag-info.txt', 'manifest-sha256.txt'])('gives a result or a refusal for any signed %s', async (name) => {
    const property = fc.asyncProperty(mutationsOf(files[name]), async (bytes) => {
      const tags = Buffer.from(String(files['tagmanifest-sha256.txt']).replace(sha256(files[name]), sha256(bytes)));
      const seal = { 'tagmanifest-sha256.txt': tags, 'seal/signature.der': Buffer.from(await KEY.signer.sign(tags)) };
      const ranges = memoryRanges(rawZip(entriesOf({ ...files, [name]: bytes, ...seal })));
      const result = await orRefusal(verifyBundle(ranges, KEY.trust));
      expect(result ? schemaProblems('verification', result) : []).toEqual([]);
    });
    await fc.assert(property, { ...settings, numRuns: settings.numRuns / 2 });
  });
});
