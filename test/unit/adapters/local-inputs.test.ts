import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { localInputs } from '../../../src/adapters/local-inputs.js';
import { scratch } from '../../support/scratch.js';

const NOBODY = 65_534;

async function search(folder: string, reference: string) {
  const skipped: string[] = [];
  // Permissions do not bind root.
  const isRoot = process.geteuid?.() === 0;
  if (isRoot) process.seteuid?.(NOBODY);
  try {
    const files = await localInputs(folder).find(reference, ({ name, reason }) => skipped.push(`${name} ${reason}`));
    return { found: files.map(({ name }) => name), skipped };
  } finally {
    if (isRoot) process.seteuid?.(0);
  }
}

describe('what a search passes over', () => {
  const names = ['a.json', '.b.json', '.c.txt', '.old/d.json', 'locked/e.json', '.DS_Store', '._a.json', '.git/HEAD'];

  it.each([
    ['gx', ['.b.json hidden', '.c.txt hidden', '.old/d.json hidden', 'gone.json link', 'locked folder']],
    ['gx/**/*.json', ['.b.json hidden', '.old/d.json hidden', 'gone.json link', 'locked folder']],
    ['gx/*.json', ['.b.json hidden', 'gone.json link']],
    ['gx/a*', []],
  ])('is reported for %s, if it could have fitted', async (reference, skipped) => {
    const folder = scratch(Object.fromEntries(names.map((name) => [`gx/${name}`, '{}'])));
    symlinkSync('nowhere', join(folder, 'gx/gone.json'));
    symlinkSync('.', join(folder, 'gx/.old/loop'));
    chmodSync(folder, 0o755);
    chmodSync(join(folder, 'gx/locked'), 0);
    const result = await search(folder, reference).finally(() => chmodSync(join(folder, 'gx/locked'), 0o755));
    expect(result).toEqual({ found: ['gx/a.json'], skipped: skipped.map((one) => `gx/${one}`) });
  });

  it('is nothing where the folder of a glob does not exist', async () => {
    const folder = scratch();
    chmodSync(folder, 0o755);
    expect(await search(folder, 'none/*.json')).toEqual({ found: [], skipped: [] });
  });
});
