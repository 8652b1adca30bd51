import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';

declare module 'vitest' {
  interface ProvidedContext {
    demo: { folder: string; outcome: string };
  }
}

/** The example bank's archive, as `demo` made it once for the whole e2e suite. Copy it before changing it. */
export function bankArchive() {
  const { folder, outcome } = inject('demo');
  const { failure, output } = JSON.parse(readFileSync(outcome, 'utf8'));
  if (failure) throw new Error(`${failure}\n${output}`);
  const demo = JSON.parse(output);
  const [annex, signingKey] = [join(folder, 'annex'), join(folder, 'signing-key.pem')];
  return { demo, archive: demo.archive, annex, publicKey: demo.public_key, signingKey };
}

export const BANK = 'DUMMYLEI123456789012.CON';
