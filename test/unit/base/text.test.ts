import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { decodeText, encodingOf } from '../../../src/base/text.js';

const PROSE = '- the sum of the own funds of the bank and the capital that is held in the group\n';
const TEXTS = ['Müller', '5 €', '£5', 'Société Générale'].flatMap((word) => [word, `${PROSE.repeat(3000)}- ${word}\n`]);

it.each([
  ['utf-8', false],
  ['utf-8', true],
  ['utf-16le', false],
  ['utf-16le', true],
  ['utf-16be', false],
  ['utf-16be', true],
  ['windows-1252', false],
])('reads a special character, alone or after a long ASCII text, in %s (BOM: %s)', (encoding, addBOM) => {
  for (const text of TEXTS) {
    const bytes = iconv.encode(text, encoding, { addBOM });
    expect(encodingOf(bytes)).toBe(encoding);
    expect(decodeText(bytes)).toBe(text);
  }
});
