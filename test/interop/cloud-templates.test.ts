import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { S3 } from '@aws-sdk/client-s3';
import { expect, it, onTestFinished } from 'vitest';
import { NODE_VERSION } from '../../infra/bundle-functions.js';
import { ROOT } from '../support/cli.js';
import { cdk, synthesise, templateOf } from './cloud-deployment.js';
import { startMinistack } from './servers/ministack.js';
import { run } from './servers/processes.js';
import { pythonEnv } from './servers/python.js';

it('the production example passes cdk-nag and cfn-lint', async () => {
  const [assembly, python] = await Promise.all([
    synthesise('infra/production.example.yaml'),
    pythonEnv('cfn-lint', ['cfn-lint==1.64.0']),
  ]);
  const templates = readdirSync(assembly).filter((name) => name.endsWith('.template.json'));
  expect(templates).toHaveLength(2);
  await run(join(python, 'cfn-lint'), ['--regions', 'eu-central-1', '--template', ...templates], { cwd: assembly });
});

it('a trial can be destroyed with objects in its archive', async () => {
  const [assembly, { url, stop }] = await Promise.all([
    synthesise('infra/trial.example.yaml'),
    // CDK's function that empties buckets expects the SDK that Lambda's runtime brings.
    startMinistack(NODE_VERSION, { NODE_PATH: join(ROOT, 'node_modules') }),
  ]);
  onTestFinished(stop);
  const s3 = new S3({ endpoint: url, forcePathStyle: true });
  const buckets = async () => (await s3.listBuckets()).Buckets?.filter(({ Name }) => Name?.startsWith('corep-trial-'));
  await cdk(url, ['bootstrap', '--app', assembly]);
  await cdk(url, ['deploy', '--app', assembly, '--all', '--require-approval', 'never', '--method', 'direct']);
  await s3.putObject({
    Bucket: 'corep-trial-archive-000000000000-eu-central-1',
    Key: 'v000001.zip',
    Body: 'x',
    IfNoneMatch: '*',
  });
  expect(await buckets()).toHaveLength(3);
  // ministack drops the tags that a template gives a bucket, and CDK empties only a bucket that has its tag.
  for (const stack of ['corep-trial-archive', 'corep-trial-service'])
    for (const { Type, Properties } of Object.values<{ Type: string; Properties }>(
      templateOf(assembly, stack).Resources,
    ))
      if (Type === 'AWS::S3::Bucket')
        await s3.putBucketTagging({ Bucket: Properties.BucketName, Tagging: { TagSet: Properties.Tags } });
  await cdk(url, ['destroy', '--app', assembly, '--all', '--force']);
  expect(await buckets()).toEqual([]);
});
