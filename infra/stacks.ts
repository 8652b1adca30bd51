import { App, type AppProps, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { ArchiveStack } from './archive-stack.js';
import type { Deployment } from './deployment.js';
import type { Service } from './service-function.js';
import { ServiceStack } from './service-stack.js';

export function createApp(props: Pick<AppProps, 'outdir'> = {}): App {
  const context = { '@aws-cdk/core:defaultCrossStackReferences': 'strong' };
  return new App({ ...props, context, analyticsReporting: false, treeMetadata: false, autoSynth: false });
}

/** Adds a deployment's two stacks. In production, synthesis fails on any finding of cdk-nag that has no reason. */
export function addStacks(app: App, deployment: Deployment, bundleOf: Service['bundleOf']) {
  const env = { account: deployment.account, region: deployment.region };
  const archive = new ArchiveStack(app, deployment, { env });
  const service = new ServiceStack(app, deployment, { env, key: archive.signingKey, bundleOf });
  if (deployment.stage === 'production')
    Validations.of(app).addPlugins(new AwsSolutionsChecks(app, { writeSuppressionsToCloudFormation: true }));
  return { archive, service };
}
