import { Aws, CfnOutput, Duration, Size } from 'aws-cdk-lib';
import { Rule, RuleTargetInput, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction as LambdaTarget } from 'aws-cdk-lib/aws-events-targets';
import { Effect, PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { type CfnFunction, Code, Function as LambdaFunction, Runtime } from 'aws-cdk-lib/aws-lambda';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import { capitalised } from '../src/base/wording.js';
import { WAKE_UP } from '../src/cloud/wake-up.js';
import { DEPLOYED_CA_FILE, type FunctionName, HANDLER, NODE_VERSION } from './bundle-functions.js';
import { bucketName, type Deployment } from './deployment.js';
import { removalOf } from './private-bucket.js';
import { ANY_KEY, accept, allow } from './rights.js';

export const LONGEST_RUN = Duration.minutes(15);

const NETWORK_ACTIONS = [
  'ec2:CreateNetworkInterface',
  'ec2:DeleteNetworkInterface',
  'ec2:DescribeNetworkInterfaces',
  'ec2:DescribeSubnets',
  'ec2:AssignPrivateIpAddresses',
  'ec2:UnassignPrivateIpAddresses',
];

/** What every part of the service stack is built from. */
export interface Service {
  scope: Construct;
  deployment: Deployment;
  /** The folder that holds a function's bundle. */
  bundleOf: (name: FunctionName) => string;
}

interface FunctionProps {
  description: string;
  memoryMb: number;
  diskMb?: number;
  timeout: Duration;
  logDays?: RetentionDays;
  /** A variable without a value is left out. */
  environment: Record<string, string | undefined>;
  rights: PolicyStatement[];
}

export function logGroup(scope: Construct, id: string, deployment: Deployment, days = RetentionDays.THIRTEEN_MONTHS) {
  const retention = deployment.stage === 'production' ? days : RetentionDays.ONE_MONTH;
  return new LogGroup(scope, id, { retention, removalPolicy: removalOf(deployment) });
}

function joinVpc(lambda: CfnFunction, name: string, role: Role, vpc: NonNullable<Deployment['vpc']>): void {
  lambda.vpcConfig = {
    subnetIds: vpc.subnet_ids,
    securityGroupIds: vpc.security_group_ids,
  };
  role.addToPolicy(allow(NETWORK_ACTIONS, ['*']));
  // Lambda needs these rights to connect the function. The function's own code does not.
  const arn = `arn:${Aws.PARTITION}:lambda:${Aws.REGION}:${Aws.ACCOUNT_ID}:function:${name}`;
  const conditions = { ArnEquals: { 'lambda:SourceFunctionArn': arn } };
  role.addToPolicy(
    new PolicyStatement({ effect: Effect.DENY, actions: NETWORK_ACTIONS, resources: ['*'], conditions }),
  );
}

/** A function with a role and a log of its own, and only the rights that it is given. */
export function serviceFunction(service: Service, name: FunctionName, props: FunctionProps): LambdaFunction {
  const { deployment } = service;
  const scope = new Construct(service.scope, name);
  const functionName = `${deployment.name}-${name}`;
  const logs = logGroup(scope, 'log', deployment, props.logDays);
  const role = new Role(scope, 'role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
  for (const right of [allow(['logs:CreateLogStream', 'logs:PutLogEvents'], [logs.logGroupArn]), ...props.rights])
    role.addToPolicy(right);
  const variables = {
    COREP_EVIDENCE_DEPLOYMENT: deployment.name,
    COREP_EVIDENCE_ARCHIVE: `s3://${bucketName(deployment, 'archive')}`,
    NODE_EXTRA_CA_CERTS: deployment.ca_file && DEPLOYED_CA_FILE,
    ...props.environment,
  };
  const lambda = new LambdaFunction(scope, 'function', {
    functionName,
    description: props.description,
    runtime: Runtime[`NODEJS_${NODE_VERSION}_X`],
    code: Code.fromAsset(service.bundleOf(name)),
    handler: HANDLER,
    memorySize: props.memoryMb,
    ephemeralStorageSize: Size.mebibytes(props.diskMb ?? 512),
    timeout: props.timeout,
    role,
    logGroup: logs,
    environment: Object.fromEntries(Object.entries(variables).flatMap(([key, value]) => (value ? [[key, value]] : []))),
  });
  const resource = lambda.node.defaultChild as CfnFunction;
  if (deployment.vpc) joinVpc(resource, functionName, role, deployment.vpc);
  // The checkpoint function runs daily anyway.
  if (deployment.vpc && name !== 'checkpoint')
    new Rule(scope, 'wake-up', {
      schedule: Schedule.rate(Duration.days(1)),
      targets: [new LambdaTarget(lambda, { event: RuleTargetInput.fromObject(WAKE_UP) })],
    });
  new CfnOutput(service.scope, `${capitalised(name)}Role`, { value: role.roleArn });
  resource.addMetadata('cfn-lint', {
    config: { ignore_checks: ['W3005'] },
    reason: 'CDK makes a function wait for its role as well as for its policy, which repeats a harmless dependency.',
  });
  const network = deployment.vpc ? ' Lambda needs `*` for the network interfaces of a VPC.' : '';
  accept(role, 'IAM5', ANY_KEY + network);
  accept(lambda, 'L1', `Node ${NODE_VERSION} is a supported LTS release, and the one that the bundles are tested on.`);
  return lambda;
}
