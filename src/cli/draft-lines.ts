import type { LetterOptions } from '../views/letter/letter.js';

/** What is said of a letter once it is saved. */
export function draftLines(path: string, { cover = true }: LetterOptions): string[] {
  const settle = cover ? 'Settle the points on its cover page, remove that page,' : 'Read it,';
  return [`Saved the draft as ${path}`, `${settle} and fill in each marked placeholder, before it is sent.`];
}
