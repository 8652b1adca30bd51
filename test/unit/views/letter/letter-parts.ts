import { type Letter, writeLetter } from '../../../../src/views/letter/letter.js';

/** A letter's Markdown as plain sentences: its cover page, the letter, its annex, and all that is sent. */
export async function partsOf(letter: Letter) {
  const marked = String(await writeLetter(letter, 'md'));
  const text = marked.replace(/\[\d+\]|\*\*|\\/g, '').replaceAll('\u00a0', ' ');
  const [cover, body, annex] = text.split('\n---\n');
  return { cover, body, annex, sent: body + annex, marked };
}
