import { createHash } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { findProgram, run } from './processes.js';

const TOOLS = resolve(import.meta.dirname, '../../../.tools');

/**
 * The folder under `.tools/` that `install` filled for this recipe, filling it on first use.
 *
 * Each process installs into a folder of its own and publishes it with a symbolic link, which only one can create. So
 * there is no lock to go stale, no half-made install is ever used, and paths written into the install stay right.
 */
export async function installOnce(
  name: string,
  recipe: string,
  install: (folder: string) => Promise<void>,
): Promise<string> {
  const link = join(TOOLS, `${name}-${createHash('sha256').update(recipe).digest('hex').slice(0, 10)}`);
  if (!existsSync(link)) {
    mkdirSync(TOOLS, { recursive: true });
    const folder = mkdtempSync(`${link}.`);
    try {
      await install(folder);
      // Started by root, PostgreSQL runs as another user.
      chmodSync(folder, 0o755);
      symlinkSync(basename(folder), link);
    } catch (error) {
      rmSync(folder, { recursive: true, force: true });
      if (!existsSync(link)) throw error;
    }
  }
  return realpathSync(link);
}

/** The `bin` folder of a conda-forge package. */
export async function condaPackage(name: string, version: string): Promise<string> {
  const folder = await installOnce(name, version, async (target) => {
    if (!findProgram('micromamba')) throw new Error(`Install ${name}, or micromamba so that it can be fetched.`);
    await run('micromamba', [
      'create',
      '-y',
      '-q',
      '-p',
      join(target, 'env'),
      '-c',
      'conda-forge',
      `${name}=${version}`,
    ]);
  });
  return join(folder, 'env/bin');
}
