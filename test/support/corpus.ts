import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const root = resolve(process.env.COREP_EVIDENCE_CORPUS ?? join(import.meta.dirname, '../../../shared/corpus'));

/** A path in the corpus of public files. A missing corpus fails the test; it never skips it. */
export function corpus(...parts: string[]): string {
  if (!existsSync(root)) throw new Error(`The corpus is not at ${root}. Set COREP_EVIDENCE_CORPUS to its folder.`);
  return join(root, ...parts);
}

export function corpusTable(...parts: string[]): Record<string, string>[] {
  const [header, ...rows] = readFileSync(corpus(...parts), 'utf8')
    .split(/\r?\n/)
    .filter(Boolean)
    .map((line) => line.split('\t'));
  return rows.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i] ?? ''])));
}
