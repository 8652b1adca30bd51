import { existsSync, mkdirSync, utimesSync } from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { withWorkspace } from '../../../src/wiring/workspace.js';
import { scratch } from '../../support/scratch.js';

it('removes what an earlier process with the same id left, and keeps what this one is using', async () => {
  vi.stubEnv('TMPDIR', scratch());
  onTestFinished(() => void vi.unstubAllEnvs());
  await withWorkspace(async (inUse) => {
    const left = `${inUse}-left`;
    mkdirSync(left);
    utimesSync(left, 0, 0);
    await withWorkspace(async () => expect([existsSync(inUse), existsSync(left)]).toEqual([true, false]));
  });
});
