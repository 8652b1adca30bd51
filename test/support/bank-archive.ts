import { join } from 'node:path';
import { inject } from 'vitest';
import type { DemoResult } from '../../src/format/generated/types.js';

declare module 'vitest' {
  interface ProvidedContext {
    demo: { folder: string; result: DemoResult };
  }
}

/** The example bank's archive, as `demo` made it once for the whole bank suite. Copy it before changing it. */
export function bankArchive() {
  const { folder, result: demo } = inject('demo');
  const [annex, signingKey] = [join(folder, 'annex'), join(folder, 'signing-key.pem')];
  return { demo, archive: demo.archive, annex, publicKey: demo.public_key, signingKey };
}

export const BANK = 'DUMMYLEI123456789012.CON';
