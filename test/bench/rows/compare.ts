import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DATE, ENTITY } from '../../support/synthetic-filing.js';
import { atMost, number } from '../figures.js';
import { writeModuleRequest } from '../inputs/module-pipeline.js';
import { writeOwnFundsFiling } from '../inputs/own-funds-module.js';
import { OURS, packageInto } from '../ours.js';

const PEOPLE = 50;
const VERSIONS = [1, 2, 3];
const SERIES = `${ENTITY}/corep_of/${DATE}`;

/** Starts `serve`, asks all the questions at once, and gives the time until the last answer and the peak memory. */
export async function askAtOnce(archive: string, paths: string[], [node, main] = OURS) {
  const options = { cwd: archive, env: { PATH: process.env.PATH } };
  const args = [main, 'serve', '--archive', archive, '--port', '0', '--json'];
  const server = spawn(node, args, { ...options, stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    const { url, token } = JSON.parse((await once(server.stdout, 'data'))[0]);
    const start = performance.now();
    const ask = async (path: string) => {
      const reply = await fetch(url + path, { headers: { authorization: `Bearer ${token}` } });
      assert.match(await reply.text(), /<table class="list changes">/);
    };
    await Promise.all(paths.map(ask));
    const [, peakKib] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'));
    return { seconds: (performance.now() - start) / 1000, peakMib: Number(peakKib) / 1024 };
  } finally {
    server.kill();
  }
}

export async function* compare(parent: string) {
  const archive = join(parent, 'compare-archive');
  for (const version of VERSIONS) {
    const folder = join(parent, `compare-${version}`);
    const filing = await writeOwnFundsFiling(folder, version);
    const more = { submission_id: `version-${version}` };
    await packageInto(archive, writeModuleRequest(folder, 'long', { ...filing, more }));
  }
  const pairs = VERSIONS.flatMap((before) =>
    VERSIONS.flatMap((after) => (before === after ? [] : `/diff?before=${SERIES}@${before}&after=${SERIES}@${after}`)),
  );
  const questions = {
    'one comparison': () => pairs[0],
    'six comparisons, a fifth searched': (at: number) => pairs[at % pairs.length] + (at % 5 ? '' : '&search=CET1'),
  };
  for (const [name, pathOf] of Object.entries(questions)) {
    const paths = Array.from({ length: PEOPLE }, (_, at) => pathOf(at));
    const { seconds, peakMib } = await askAtOnce(archive, paths);
    yield { name: `${PEOPLE} people, ${name}`, value: `${number(seconds)} s` };
    yield atMost('memory of serve', peakMib, 512, 'MiB');
  }
}
