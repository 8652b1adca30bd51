// The CDK app. `cdk` names the deployment with `--context deployment=FILE`; `npm run synth` names it as an argument.
import { join } from 'node:path';
import { EvidenceError } from '../src/base/errors.js';
import { withWorkspace } from '../src/wiring/workspace.js';
import { bundleFunction } from './bundle-functions.js';
import { readDeployment } from './deployment.js';
import { addStacks, createApp } from './stacks.js';

try {
  const app = createApp({ outdir: process.env.CDK_OUTDIR ?? 'cdk.out' });
  const path: unknown = app.node.tryGetContext('deployment') ?? process.argv.slice(2).at(-1);
  if (typeof path !== 'string') throw new EvidenceError('USAGE', 'Name the deployment: --context deployment=FILE.');
  const deployment = readDeployment(path);
  await withWorkspace(async (folder) => {
    addStacks(app, deployment, (name) => bundleFunction(name, deployment, join(folder, name)));
    const { stacks } = app.synth();
    console.error(`Synthesised ${stacks.map(({ stackName }) => stackName).join(' and ')}.`);
  });
} catch (error) {
  if (!(error instanceof EvidenceError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
