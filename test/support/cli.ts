import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { scratch } from './scratch.js';

export const ROOT = join(import.meta.dirname, '../..');
export const MAIN = join(ROOT, 'dist/cli/main.js');

const home = scratch();

/** The environment of a user who has set nothing. Only the dummy AWS variables of the test run are passed on. */
export function userEnv(env: Record<string, string> = {}) {
  const aws = Object.entries(process.env).filter(([name]) => name.startsWith('AWS_'));
  return { PATH: process.env.PATH, HOME: home, XDG_CONFIG_HOME: home, ...Object.fromEntries(aws), ...env };
}

/** Runs the built command line as a user would. `json` is its parsed output, where `--json` was given. */
export function cli(args: string[], options: { cwd?: string; env?: Record<string, string> } = {}) {
  return new Promise<{ exit: number; stdout: string; stderr: string; json }>((resolve, reject) => {
    const settings = { cwd: options.cwd ?? home, env: userEnv(options.env), maxBuffer: 2 ** 29 };
    execFile(process.execPath, [MAIN, ...args], settings, (error, stdout, stderr) => {
      if (error && typeof error.code !== 'number') return reject(error);
      resolve({
        exit: Number(error?.code ?? 0),
        stdout,
        stderr,
        get json() {
          return JSON.parse(stdout);
        },
      });
    });
  });
}
