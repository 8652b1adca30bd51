import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { MAIN, userEnv } from './cli.js';
import { scratch } from './scratch.js';

/** Starts the built `serve`, and gives what it printed. */
export async function serving(args: string[], env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [MAIN, 'serve', '--json', ...args], { cwd: scratch(), env: userEnv(env) });
  let errors = '';
  child.stderr.on('data', (chunk) => {
    errors += chunk;
  });
  const closed = once(child, 'close');
  const [printed] = await Promise.race([once(child.stdout, 'data'), closed]);
  const { url, token } = JSON.parse(String(printed));
  if (!url) throw new Error(`serve did not start: ${errors}`);
  return {
    url,
    token,
    log: () =>
      errors
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    async stop() {
      child.kill();
      await closed;
    },
  };
}
