import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { bundleFunction } from '../../infra/bundle-functions.js';
import { deploymentOf, readDeployment } from '../../infra/deployment.js';
import { addStacks, createApp } from '../../infra/stacks.js';
import { isWakeUp } from '../../src/cloud/wake-up.js';
import { scratch } from '../support/scratch.js';

const example = (stage: string) => readDeployment(join(import.meta.dirname, `../../infra/${stage}.example.yaml`));

/** Synthesis runs cdk-nag. The bundles are stand-ins; the interop suite runs the real ones. */
function resourcesOf(stage: string, changes = {}) {
  const app = createApp({ outdir: scratch() });
  addStacks(app, { ...example(stage), ...changes }, (name) => scratch({ name }));
  const { stacks } = app.synth();
  const outputs = stacks.flatMap(({ template }) => Object.keys(template.Outputs));
  const all = stacks.flatMap(({ template }) => Object.entries<{ Type: string; Properties }>(template.Resources));
  const ofType = (type: string, id = '') =>
    all.filter(([name, { Type }]) => Type === `AWS::${type}` && name.startsWith(id)).map(([, resource]) => resource);
  return { outputs, ofType, one: (type: string, id: string) => ofType(type, id)[0] };
}

const [production, trial] = [resourcesOf('production'), resourcesOf('trial')];

/** `bucket/keys` for S3, else the id of the resource or the end of its ARN. */
function target(resource): string {
  const text =
    resource['Fn::Join']?.[1].at(-1) ??
    resource['Fn::GetAtt']?.[0] ??
    resource.Ref ??
    resource['Fn::ImportValue'] ??
    resource;
  return text.replace(/^.*:|corep-evidence-|ExportsOutputFnGetAtt|-111122223333-eu-central-1|[0-9A-F]{8}\w*$/g, '');
}

function rightsOf(name: string, stack = production): Record<string, string> {
  const rights: Record<string, string[]> = {};
  for (const { Effect, Action, Resource } of stack.one('IAM::Policy', name).Properties.PolicyDocument.Statement)
    for (const action of [Action].flat().filter((text) => Effect === 'Allow' && !/^(logs|ec2|sqs):/.test(text)))
      rights[action] = [...(rights[action] ?? []), ...[Resource].flat().map(target)];
  expect(rights['s3:GetObjectVersion']).toEqual(rights['s3:GetObject']);
  delete rights['s3:GetObjectVersion'];
  return Object.fromEntries(Object.entries(rights).map(([action, targets]) => [action, targets.sort().join(' ')]));
}

describe('in production', () => {
  it('the archive is versioned, encrypted, locked and retained, and nothing in it expires', () => {
    const archive = production.one('S3::Bucket', 'archive');
    expect(archive).toMatchObject({
      DeletionPolicy: 'RetainExceptOnCreate',
      UpdateReplacePolicy: 'Retain',
      Properties: {
        VersioningConfiguration: { Status: 'Enabled' },
        BucketEncryption: {
          ServerSideEncryptionConfiguration: [{ ServerSideEncryptionByDefault: { SSEAlgorithm: 'AES256' } }],
        },
        ObjectLockConfiguration: { Rule: { DefaultRetention: { Mode: 'GOVERNANCE', Days: 3653 } } },
      },
    });
    expect(archive.Properties.LifecycleConfiguration).toBeUndefined();
  });

  it('everyone is denied deletes and unconditional writes, also after the stack is gone', () => {
    const policy = production.one('S3::BucketPolicy', 'archive');
    const denied = { Effect: 'Deny', Principal: { AWS: '*' } };
    expect(policy.DeletionPolicy).toBe('RetainExceptOnCreate');
    expect(policy.Properties.PolicyDocument.Statement).toMatchObject([
      { ...denied, Action: 's3:*', Condition: { Bool: { 'aws:SecureTransport': 'false' } } },
      { ...denied, Action: 's3:DeleteObject' },
      { ...denied, Action: 's3:PutObject', Condition: { Null: { 's3:if-none-match': 'true' } } },
      { ...denied, Action: ['s3:DeleteObjectVersion', 's3:BypassGovernanceRetention'] },
    ]);
  });

  it('a first deployment that fails leaves no bucket behind', () => {
    expect(production.ofType('S3::Bucket').map(({ DeletionPolicy }) => DeletionPolicy)).toEqual(
      Array(4).fill('RetainExceptOnCreate'),
    );
  });

  it('every function is invoked daily, so that none in the VPC goes idle', () => {
    const targets = production.ofType('Events::Rule').map(({ Properties: { ScheduleExpression, Targets } }) => {
      return [target(Targets[0].Arn), ScheduleExpression, isWakeUp(JSON.parse(Targets[0].Input ?? '{}'))];
    });
    expect(targets.sort()).toEqual([
      ['apifunction', 'rate(1 day)', true],
      ['checkpointfunction', 'cron(0 2 * * ? *)', false],
      ['collectfunction', 'rate(1 day)', true],
      ['packagefunction', 'rate(1 day)', true],
    ]);
  });

  it('each role is an output, and an allowed key decrypts only through S3', () => {
    expect(production.outputs).toEqual(
      expect.arrayContaining(['CollectRole', 'PackageRole', 'CheckpointRole', 'ApiRole']),
    );
    const { Statement } = production.one('IAM::Policy', 'collect').Properties.PolicyDocument;
    expect(JSON.stringify(Statement.find(({ Action }) => Action === 'kms:Decrypt').Condition)).toMatch(
      /kms:ViaService.*s3\./,
    );
  });

  it('the key is a retained P-256 signing key', () => {
    const Properties = { KeySpec: 'ECC_NIST_P256', KeyUsage: 'SIGN_VERIFY' };
    expect(production.ofType('KMS::Key')).toMatchObject([{ DeletionPolicy: 'Retain', Properties }]);
  });

  it('every version of an upload expires', () => {
    const [rule] = production.one('S3::Bucket', 'inbox').Properties.LifecycleConfiguration.Rules;
    expect(rule).toMatchObject({ ExpirationInDays: 14, NoncurrentVersionExpiration: { NoncurrentDays: 3 } });
  });

  const [receipts, rejections] = ['receipt', 'rejection'].map((kind) => `inbox/*submission.json.*.${kind}.json`);
  const sealing = { 'kms:GetPublicKey': 'signing', 'kms:Sign': 'signing', 'events:PutEvents': 'events' };
  it.each(
    Object.entries({
      collect: {
        's3:ListBucketVersions': 'archive example-bank-taxonomies inbox staging',
        's3:GetObject': 'archive/* example-bank-taxonomies/* inbox/*',
        's3:PutObject': `${rejections} staging/*`,
        'kms:Decrypt': 'key/example',
        'secretsmanager:GetSecretValue': 'corep-evidence/servers-??????',
      },
      package: {
        's3:ListBucketVersions': 'archive inbox staging',
        's3:GetObject': `archive/* ${receipts} ${rejections} staging/*`,
        's3:PutObject': `archive/* ${receipts} ${rejections}`,
        ...sealing,
      },
      checkpoint: {
        's3:ListBucketVersions': 'archive inbox',
        's3:GetObject': 'archive/*',
        's3:PutObject': 'archive/_checkpoints/*',
        ...sealing,
      },
      api: {
        's3:ListBucketVersions': 'archive',
        's3:GetObject': 'archive/*',
        'secretsmanager:GetSecretValue': 'session',
      },
    }),
  )('%s has these rights and no others', (name, rights) => {
    expect(rightsOf(name)).toEqual(rights);
    expect(production.one('IAM::Role', name).Properties.ManagedPolicyArns).toBeUndefined();
  });

  it('whoever is given the policy for extracts can sign, and can write nothing else', () => {
    const { Statement } = production.one('IAM::ManagedPolicy', 'extractor').Properties.PolicyDocument;
    const rights = Statement.map(({ Action, Resource }) => `${Action} ${[Resource].flat().map(target)}`);
    expect(rights.sort()).toEqual([
      'kms:GetPublicKey,kms:Sign signing',
      's3:GetObject,s3:GetObjectVersion archive/*',
      's3:ListBucketVersions archive',
      's3:PutObject archive/_extracts/*',
    ]);
  });

  it('a message outlasts its function and every attempt, and then goes to a dead-letter queue', () => {
    for (const name of ['inboxqueue', 'stagingqueue'])
      expect(production.one('SQS::Queue', name).Properties).toMatchObject({
        VisibilityTimeout: 1200,
        RedrivePolicy: { maxReceiveCount: 9 },
      });
    expect(production.one('Lambda::Function', 'package').Properties).toMatchObject({
      Timeout: 900,
      MemorySize: 8192,
      EphemeralStorage: { Size: 10_240 },
    });
  });

  it('every alarm notifies the topic, to which CloudWatch may publish', () => {
    const alarms = production.ofType('CloudWatch::Alarm').map(({ Properties }) => Properties);
    expect(alarms.map(({ AlarmActions }) => AlarmActions.map(target))).toEqual(Array(9).fill(['alarmstopic']));
    expect(alarms.find(({ MetricName }) => MetricName === 'CheckpointRuns').TreatMissingData).toBe('breaching');
    expect(JSON.stringify(production.ofType('SNS::TopicPolicy'))).toContain('cloudwatch.amazonaws.com');
  });

  it('every function is in the VPC, and the record of who asked what is kept for ten years', () => {
    expect(
      production.ofType('Lambda::Function').map(({ Properties }) => Properties.VpcConfig.SubnetIds.length),
    ).toEqual([2, 2, 2, 2]);
    expect(production.one('Logs::LogGroup', 'api')).toMatchObject({
      DeletionPolicy: 'Retain',
      Properties: { RetentionInDays: 3653 },
    });
  });
});

it('the annex expires and has no lock, and its function can read it and do nothing else', () => {
  const stack = resourcesOf('production', { annex_days: 400 });
  const { Properties } = stack.one('S3::Bucket', 'annex');
  expect([Properties.ObjectLockEnabled, Properties.LifecycleConfiguration.Rules[0].ExpirationInDays]).toEqual([
    undefined,
    400,
  ]);
  expect(rightsOf('recompute', stack)).toEqual({ 's3:ListBucket': 'annex', 's3:GetObject': 'annex/*' });
  expect(rightsOf('package', stack)).toEqual({ ...rightsOf('package'), 'lambda:InvokeFunction': 'recomputefunction' });
  expect(rightsOf('collect', stack)).toEqual({
    ...rightsOf('collect'),
    's3:PutObject': `annex/* ${rightsOf('collect')['s3:PutObject']}`,
  });
});

it('a trial locks and retains nothing, and empties its buckets when it is destroyed', () => {
  const kept = ['S3::Bucket', 'KMS::Key', 'Logs::LogGroup'].flatMap((type) => trial.ofType(type));
  expect(new Set(kept.map(({ DeletionPolicy }) => DeletionPolicy))).toEqual(new Set(['Delete']));
  expect(trial.one('S3::Bucket', 'archive').Properties.ObjectLockConfiguration?.Rule).toBeUndefined();
  expect(JSON.stringify(trial.one('S3::BucketPolicy', 'archive'))).not.toContain('NoDeletion');
  for (const { Properties } of trial.ofType('S3::Bucket'))
    expect(Properties.Tags).toContainEqual({ Key: 'aws-cdk:auto-delete-objects', Value: 'true' });
});

it("every function carries the bank's CA, where Node is told to find it", () => {
  const changes = { ca_file: 'bank.pem', folder: scratch({ 'bank.pem': 'certificates' }) };
  const folder = bundleFunction('checkpoint', { ...example('trial'), ...changes }, scratch());
  const paths = resourcesOf('production', changes)
    .ofType('Lambda::Function')
    .map(({ Properties }) => Properties.Environment.Variables.NODE_EXTRA_CA_CERTS.replace('/var/task', folder));
  expect(paths.map((path) => readFileSync(path, 'utf8'))).toEqual(Array(4).fill('certificates'));
  const misnamed = { ...example('trial'), ca_file: 'absent.pem' };
  expect(() => bundleFunction('checkpoint', misnamed, scratch())).toThrow(/absent.pem cannot be read/);
});

it.each([
  [{ stage: 'production' }, 'production has no default retention'],
  [{ stage: 'production', retention: { days: 3653 } }, 'retention lacks "mode"'],
  [{ retention: { mode: 'compliance', days: 1 } }, 'a trial locks for at most 7 days'],
  [{ retention: { mode: 'governance', days: 8 } }, 'a trial locks for at most 7 days'],
  [{ allowed_buckets: ['corep-archive-111122223333-eu-central-1'] }, 'no request may read'],
  [{ allowed_buckets: ['bank-*'] }, 'allowed_buckets[0] must match'],
  [{ settings: { signing_key: 'key.pem' } }, 'do not read settings.signing_key'],
  [{ settings: { marquez: { deadline_seconds: 600 } } }, 'would outlast the function'],
  [{ settings: { marquez: { headers: { Authorization: 'Bearer x' } } } }, 'holds a credential'],
  [{ settings: { timestamp_url: 'https://user:word@time.example' } }, 'timestamp_url holds a credential'],
])('the deployment %j is refused', (values, message) => {
  const base = { name: 'corep', stage: 'trial', account: '111122223333', region: 'eu-central-1' };
  expect(() => deploymentOf({ ...base, ...values }, 'deployment.yaml')).toThrow(message);
});
