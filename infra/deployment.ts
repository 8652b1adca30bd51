import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parse } from 'yaml';
import { EvidenceError, messageOf } from '../src/base/errors.js';
import type { DeploymentFile } from '../src/format/generated/types.js';
import { conform } from '../src/format/schemas.js';

const LONGEST_TRIAL_LOCK_DAYS = 7;
const HOLDS_LOGIN = /^[^/]*\/\/[^/]*@/;
/** Two servers that hang must leave the collect function time to stage the gaps. */
export const SERVER_DEADLINE_SECONDS = 300;
/** The package function waits for the recompute function, and must have time left to seal. */
export const RECOMPUTE_SECONDS = 480;

type Defaulted = 'inbox_days' | 'allowed_buckets' | 'source_attempts' | 'retry_seconds' | 'memory_mb' | 'settings';

export interface Deployment extends Omit<DeploymentFile, Defaulted>, Required<Pick<DeploymentFile, Defaulted>> {
  /** Where the file's paths start. */
  folder: string;
}

export function bucketName(
  { name, account, region }: Pick<DeploymentFile, 'name' | 'account' | 'region'>,
  purpose: 'archive' | 'inbox' | 'staging' | 'annex' | 'logs',
): string {
  return `${name}-${purpose}-${account}-${region}`;
}

export function signingAlias({ name }: Deployment): string {
  return `alias/${name}-signing`;
}

function problemOf(file: DeploymentFile): string | undefined {
  const { stage, retention, settings = {} } = file;
  if (stage === 'production' && !retention)
    return 'production has no default retention. Give retention.days, and retention.mode as governance or compliance';
  if (stage === 'trial' && retention && (retention.mode === 'compliance' || retention.days > LONGEST_TRIAL_LOCK_DAYS))
    return `a trial locks for at most ${LONGEST_TRIAL_LOCK_DAYS} days, in governance mode. Change or remove retention`;
  const own = [
    bucketName(file, 'archive'),
    bucketName(file, 'staging'),
    bucketName(file, 'annex'),
    bucketName(file, 'logs'),
  ];
  const forbidden = file.allowed_buckets?.find((bucket) => own.includes(bucket));
  if (forbidden) return `no request may read ${forbidden}. Remove it from allowed_buckets`;
  const unused = (['archive', 'annex', 'recompute_limits', 'signing_key', 'trust', 'timestamp_roots'] as const).find(
    (key) => key in settings,
  );
  if (unused) return `the functions do not read settings.${unused}. Remove it`;
  if (HOLDS_LOGIN.test(settings.timestamp_url ?? ''))
    return 'settings.timestamp_url holds a credential, which would be deployed as code. Have the authority admit the network instead';
  for (const server of ['marquez', 'openmetadata'] as const) {
    const { url = '', headers = {}, deadline_seconds } = settings[server] ?? {};
    if (Number(deadline_seconds) > SERVER_DEADLINE_SECONDS)
      return `settings.${server}.deadline_seconds would outlast the function. Give at most ${SERVER_DEADLINE_SECONDS}`;
    if (HOLDS_LOGIN.test(url) || Object.keys(headers).some((name) => /^authorization$/i.test(name)))
      return `settings.${server} holds a credential, which would be deployed as code. Put the token in tokens_secret`;
  }
  return undefined;
}

export function deploymentOf(value: unknown, path: string): Deployment {
  const file = conform('deployment', value, path, 'SETTING_INVALID');
  const problem = problemOf(file);
  if (problem) throw new EvidenceError('SETTING_INVALID', `${path}: ${problem}.`);
  return {
    inbox_days: 14,
    allowed_buckets: [],
    source_attempts: 4,
    retry_seconds: 300,
    // New accounts may not go above 3,008 MB.
    memory_mb: file.stage === 'production' ? 8192 : 3008,
    settings: {},
    ...file,
    folder: dirname(resolve(path)),
  };
}

export function readDeployment(path: string): Deployment {
  let value: unknown;
  try {
    value = parse(readFileSync(path, 'utf8'));
  } catch (cause) {
    throw new EvidenceError('SETTING_INVALID', `${path} cannot be read: ${messageOf(cause)}`, { cause });
  }
  return deploymentOf(value, path);
}
