import assert from 'node:assert/strict';
import { linkSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { atMost, number, usage } from '../figures.js';
import { firstBundle, sealCopies } from '../inputs/many-bundles.js';
import { measure, mediansInTurn } from '../measure.js';
import { OURS } from '../ours.js';

const SIZES = [200, 2000];

export async function* archive(folder: string) {
  const first = await firstBundle(join(folder, 'archive'), 50, 10);
  const [small, large] = SIZES.map((size) => join(folder, 'archive', String(size)));
  for (const key of (await sealCopies(first, large, SIZES[1], { onlyIndexes: true })).slice(0, SIZES[0])) {
    mkdirSync(dirname(join(small, key)), { recursive: true });
    linkSync(join(large, key), join(small, key));
  }
  const commands = [
    { args: ['list'], covered: (result) => result.bundles },
    { args: ['impact', 'db.raw.exposures'], covered: (result) => result.bundles },
    {
      args: ['checkpoint', '--signing-key', first.signingKey],
      covered: (result) => result.checkpoints.flatMap(({ series }) => series),
    },
  ];
  for (const { args, covered } of commands) {
    const runs = [small, large].map((archive, at) => async () => {
      const run = await measure(folder, [...OURS, ...args, '--archive', archive, '--json']);
      assert.equal(covered(JSON.parse(run.stdout)).length, SIZES[at]);
      return run;
    });
    const medians = await mediansInTurn(3, ...runs);
    for (const [at, size] of SIZES.entries()) yield usage(`${args[0]}, ${number(size)} bundles`, medians[at]);
    yield atMost(`time of ${args[0]} for ten times the bundles`, medians[1].seconds / medians[0].seconds, 11);
  }
}
