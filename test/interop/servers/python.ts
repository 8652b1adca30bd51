import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installOnce } from './install.js';
import { run } from './processes.js';

const UV = 'uv==0.13.15';
const PINNED = /^[\w.-]+(\[[\w,-]+\])?==[\w.+!-]+( *;.*)?$/;

// uv installs dbt and Great Expectations several times faster than pip.
async function uvProgram(): Promise<string> {
  const folder = await installOnce('uv', UV, (target) =>
    run('python3', ['-m', 'pip', 'install', '--quiet', '--target', target, UV]),
  );
  return join(folder, 'bin/uv');
}

/** The `bin` folder of a virtual environment that holds the requirements, each given as `name==version`. */
export async function pythonEnv(name: string, requirements: readonly string[]): Promise<string> {
  const loose = requirements.filter((requirement) => !PINNED.test(requirement));
  if (loose.length > 0) throw new Error(`Pin these requirements as name==version: ${loose.join(', ')}`);

  const list = [...requirements].sort().join('\n');
  const folder = await installOnce(`python-${name}`, list, async (target) => {
    const [venv, file] = [join(target, 'venv'), join(target, 'requirements.txt')];
    writeFileSync(file, list);
    await run('python3', ['-m', 'venv', '--without-pip', venv]);
    await run(await uvProgram(), ['pip', 'install', '--python', join(venv, 'bin/python'), '-r', file]);
  });
  return join(folder, 'venv/bin');
}
