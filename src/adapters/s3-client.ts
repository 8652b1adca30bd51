import { Readable } from 'node:stream';
import type * as Sdk from '@aws-sdk/client-s3';
import { Stall } from '../archive/stall.js';
import { EvidenceError, messageOf, systemCodeOf } from '../base/errors.js';
import { asNumber, asObject, asText } from '../base/json.js';
import { awsTimeouts } from './aws-timeouts.js';

export interface S3Connection {
  sdk: typeof Sdk;
  client: Sdk.S3Client;
}

/** Loads the SDK on first use. */
export type S3Connector = () => Promise<S3Connection>;

// The SDK would print a warning for every lost race. Real failures are thrown.
const SILENT = { debug() {}, info() {}, warn() {}, error() {} };

const SILENT_SECONDS = 60;
const SOCKET_TIMED_OUT = /socket timed out/;

/** The SDK takes a proxy's page with status 200 for an empty listing, a finished write or the object itself. */
function refuseWebPages(client: Sdk.S3Client): void {
  client.middlewareStack.add(
    (next) => async (args) => {
      const result = await next(args);
      const { statusCode, headers, body } = asObject(result.response);
      const { 'content-type': type, 'x-amz-request-id': requestId } = asObject(headers);
      if (statusCode !== 200 || requestId !== undefined || !asText(type)?.includes('html')) return result;
      if (body instanceof Readable) body.destroy();
      throw new Error('a web page answered in place of S3. Check the endpoint and any proxy');
    },
    { step: 'deserialize', priority: 'low' },
  );
}

/** Endpoint, region and credentials come from the SDK's own variables and files, unless `config` gives them. */
export function s3Connector(config: Sdk.S3ClientConfig = {}): S3Connector {
  let connection: Promise<S3Connection> | undefined;
  const connect = async () => {
    const sdk = await import('@aws-sdk/client-s3');
    // Other servers seldom have a DNS name for each bucket.
    const endpoint = config.endpoint ?? (await new sdk.S3Client(config).config.serviceConfiguredEndpoint?.());
    const client = new sdk.S3Client({
      forcePathStyle: Boolean(endpoint),
      requestHandler: awsTimeouts(SILENT_SECONDS),
      logger: SILENT,
      // Older Ceph and MinIO send the whole object's checksum with a range. A read of a whole object asks for it.
      responseChecksumValidation: 'WHEN_REQUIRED',
      ...config,
    });
    refuseWebPages(client);
    return { sdk, client };
  };
  return () => (connection ??= connect());
}

/** The key is taken as typed, as the AWS command line does. Only a final `?versionId=` is special. */
export function parseS3Url(url: string): { bucket: string; key: string; versionId?: string } {
  const [, bucket, key = '', versionId] = /^s3:\/\/([\w.-]+)(?:\/(.*?)(?:\?versionId=([^&]+))?)?$/s.exec(url) ?? [];
  if (!bucket) throw new EvidenceError('USAGE', `${url} is not of the form s3://BUCKET/KEY.`);
  return { bucket, key, versionId };
}

export function httpStatusOf(error: unknown): number | undefined {
  return asNumber(asObject(asObject(error).$metadata).httpStatusCode);
}

/** `action` completes "could not be", such as `read`. */
export function s3Failure(url: string, action: string, cause: unknown): EvidenceError {
  if (cause instanceof EvidenceError) return cause;
  if (messageOf(cause) === 'Region is missing')
    return new EvidenceError('SETTING_INVALID', `No AWS region is set for ${url}. Set AWS_REGION.`, { cause });
  if (SOCKET_TIMED_OUT.test(messageOf(cause)))
    return new Stall(`${url} could not be ${action}: the transfer stalled for ${SILENT_SECONDS} seconds.`, cause);
  const status = httpStatusOf(cause);
  const name = status && cause instanceof Error ? `HTTP ${status} ${cause.name}` : systemCodeOf(cause);
  const reason = [name, messageOf(cause)].filter(Boolean).join(': ');
  return new EvidenceError('STORAGE_UNAVAILABLE', `${url} could not be ${action} (${reason}).`, { cause });
}
