import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { strictText } from '../../../../src/evidence/filing/strict-text.js';

const decoded = (...chunks: Buffer[]) => text(Readable.from(strictText(Readable.from(chunks))));

it('gives the same text wherever the chunks end, and drops only a leading byte order mark', async () => {
  const bytes = Buffer.from('\uFEFFab€cd\uFEFFe😀f');
  for (let first = 1; first < bytes.length; first++)
    for (let second = first; second < bytes.length; second++) {
      const chunks = [bytes.subarray(0, first), bytes.subarray(first, second), bytes.subarray(second)];
      expect(await decoded(...chunks)).toBe('ab€cd\uFEFFe😀f');
    }
});

it('refuses a character that plain text interrupts', async () => {
  const euro = Buffer.from('€');
  const chunks = [Buffer.from('a'), euro.subarray(0, 1), Buffer.from('b'), euro.subarray(1)];
  await expect(decoded(...chunks)).rejects.toThrow('not UTF-8');
});
