import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { MAIN, ROOT, userEnv } from '../support/cli.js';
import { scratch } from '../support/scratch.js';

it("runs the README's commands as they are written", () => {
  const blocks = [...readFileSync(join(ROOT, 'README.md'), 'utf8').matchAll(/```sh\n([^`]+)```/g)].map(
    ([, text]) => text,
  );
  // The first block builds and tests this very checkout, which .ci/run does.
  const ci = readFileSync(join(ROOT, '.ci/run'), 'utf8');
  for (const command of blocks[0].trim().split(/ && |\n/)) expect(ci).toContain(`step ${command}\n`);

  const [cwd, bin] = [scratch(), scratch()];
  symlinkSync(MAIN, join(bin, 'corep-evidence'));
  symlinkSync(join(ROOT, 'examples'), join(cwd, 'examples'));
  const script = ['corep-evidence demo demo-output', ...blocks.slice(1)].join('\n');
  const output = execFileSync('bash', ['--norc', '-euc', script], {
    cwd,
    env: userEnv({ PATH: `${bin}:${process.env.PATH}` }),
    encoding: 'utf8',
  });
  expect(output).toContain('C 03.00 r0010 c0010');
  expect(output).toContain('General ledger: -1,234.56 stays unexplained, which is within the filed accuracy.');
  expect(output).toContain('Gap: A bundle has no checksum of corep.reference.risk_weights');
  for (const file of ['reply.docx', 'extract.zip', 'readiness.html'])
    expect(existsSync(join(cwd, 'demo-output', file)), file).toBe(true);
});
