import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const KEPT_OUTPUT = 8000;

function launch(command: string, args: string[], options: SpawnOptions) {
  const child = spawn(command, args, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  const keep = (text: Buffer | string) => {
    output = (output + text).slice(-KEPT_OUTPUT);
  };
  child.stdout.on('data', keep);
  child.stderr.on('data', keep);
  child.on('error', (error) => keep(error.message));
  const closed = new Promise<number | null>((resolve) => child.on('close', resolve));
  return { child, closed, output: () => output };
}

/** Runs a program to its end. A failure carries the end of what it printed. */
export async function run(command: string, args: string[], options: SpawnOptions = {}): Promise<void> {
  const { closed, output } = launch(command, args, options);
  const status = await closed;
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} ended with status ${status}:\n${output()}`);
}

interface ServerOptions extends SpawnOptions {
  /** Asked until it answers true. A rejection means "not yet". */
  ready: () => Promise<boolean>;
  stopSignal?: NodeJS.Signals;
}

/** Starts a server, waits until it answers, and returns the function that stops it. */
export async function serve(command: string, args: string[], options: ServerOptions): Promise<() => Promise<void>> {
  const { ready, stopSignal = 'SIGKILL', ...spawnOptions } = options;
  const { child, closed, output } = launch(command, args, spawnOptions);
  const kill = () => child.kill(stopSignal);
  process.once('exit', kill);
  const stop = async () => {
    process.off('exit', kill);
    kill();
    await closed;
  };

  const deadline = Date.now() + 240_000;
  let lastAnswer = 'not ready';
  while (child.exitCode === null && child.signalCode === null && Date.now() < deadline) {
    try {
      if (await ready()) return stop;
    } catch (error) {
      lastAnswer = String(error);
    }
    await sleep(150);
  }
  await stop();
  throw new Error(`${command} did not start (${lastAnswer}):\n${output()}`);
}

export async function answers(url: string): Promise<boolean> {
  const reply = await fetch(url, { signal: AbortSignal.timeout(5000) });
  await reply.arrayBuffer();
  return reply.ok;
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** The first of the folders, by default those of the PATH, that holds this program. */
export function findProgram(name: string, folders = (process.env.PATH ?? '').split(delimiter)): string | undefined {
  return folders.map((folder) => join(folder, name)).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
