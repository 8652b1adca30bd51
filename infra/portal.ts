import { CfnOutput, Duration } from 'aws-cdk-lib';
import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import { HttpApi, HttpRoute, HttpRouteKey, LogGroupLogDestination } from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import { RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import type { AccessSettings } from '../src/format/generated/types.js';
import type { Alarms } from './alarms.js';
import { bucketName } from './deployment.js';
import { accept, allow, reading, readingSecret } from './rights.js';
import { logGroup, type Service, serviceFunction } from './service-function.js';

// The path leaves out the query, which in `/callback` holds a sign-in code.
const ACCESS_LOG = JSON.stringify({
  time: '$context.requestTime',
  request_id: '$context.requestId',
  address: '$context.identity.sourceIp',
  method: '$context.httpMethod',
  path: '$context.path',
  status: '$context.status',
});

/** The HTTP application and portal. It can read the archive, and can neither sign nor write. */
export function portal(service: Service, access: AccessSettings, alarms: Alarms): void {
  const { scope, deployment } = service;
  const session = new Secret(scope, 'session', {
    description: "Signs the portal's session cookies",
    generateSecretString: { passwordLength: 64, excludePunctuation: true },
  });
  accept(session, 'SMG4', 'Only the api function reads it. Replacing it by hand signs everyone out.');

  const api = new HttpApi(scope, 'http', { apiName: deployment.name, createDefaultStage: false });
  const publicUrl = access.public_url?.replace(/\/$/, '') ?? api.apiEndpoint;
  const lambda = serviceFunction(service, 'api', {
    description: 'Answers questions from the archive',
    memoryMb: 1024,
    timeout: Duration.seconds(29),
    // This log is the record of who asked what.
    logDays: RetentionDays.TEN_YEARS,
    environment: {
      COREP_EVIDENCE_PUBLIC_URL: publicUrl,
      COREP_EVIDENCE_SESSION_SECRET_ID: session.secretArn,
      COREP_EVIDENCE_CLIENT_SECRET_ID: deployment.client_secret,
    },
    rights: [
      ...reading(bucketName(deployment, 'archive')),
      allow(['secretsmanager:GetSecretValue'], [session.secretArn]),
      ...(deployment.client_secret ? [readingSecret(deployment.client_secret)] : []),
    ],
  });
  const integration = new HttpLambdaIntegration('api', lambda);
  const route = new HttpRoute(api, 'route', { httpApi: api, routeKey: HttpRouteKey.DEFAULT, integration });
  accept(route, 'APIG4', 'The application checks every token and session itself, and its sign-in pages need neither.');
  const destination = new LogGroupLogDestination(logGroup(scope, 'http-log', deployment));
  api.addStage('stage', {
    autoDeploy: true,
    throttle: { rateLimit: 20, burstLimit: 50 },
    accessLogSettings: { destination, format: AccessLogFormat.custom(ACCESS_LOG) },
  });

  alarms.whenAny(
    'portal-errors',
    api.metricServerError(),
    "The portal answered with a 5xx. Read the api function's log.",
  );
  new CfnOutput(scope, 'Portal', { value: publicUrl });
  new CfnOutput(scope, 'RedirectUri', { value: `${publicUrl}/callback` });
}
