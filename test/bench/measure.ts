import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

export interface Usage {
  seconds: number;
  /** User and system time, of all threads and child processes. */
  cpuSeconds: number;
  peakMib: number;
}

/** Runs a program under GNU time, in `folder` and with none of the user's settings or credentials. */
export async function measure(folder: string, command: string[], env = {}): Promise<Usage & { stdout: string }> {
  const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, ...env }, maxBuffer: 2 ** 28 };
  const start = performance.now();
  const { stdout, stderr } = await promisify(execFile)('time', ['-f', '\n%U %S %M', ...command], options);
  const seconds = (performance.now() - start) / 1000;
  const [user, system, peakKib] = stderr.trim().split(/\s/).slice(-3).map(Number);
  return { seconds, cpuSeconds: user + system, peakMib: peakKib / 1024, stdout };
}

/** Runs each contender once a round, so that a change in the machine's load hits all alike, and gives the medians. */
export async function mediansInTurn(rounds: number, ...contenders: (() => Promise<Usage>)[]): Promise<Usage[]> {
  const runs = contenders.map((): Usage[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [at, contender] of contenders.entries()) runs[at].push(await contender());
  return runs.map((own) => {
    const median = (key: keyof Usage) => own.map((run) => run[key]).sort((a, b) => a - b)[Math.floor(rounds / 2)];
    return { seconds: median('seconds'), cpuSeconds: median('cpuSeconds'), peakMib: median('peakMib') };
  });
}
