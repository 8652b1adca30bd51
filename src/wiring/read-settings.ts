import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { EvidenceError, messageOf, systemCodeOf } from '../model/errors.js';
import type { ServerSettings, SettingsFile } from '../model/generated/types.js';
import type { ServerAccess, Settings } from './settings.js';

type Environment = Record<string, string | undefined>;

/** The settings that a command's flags can give. */
export interface SettingFlags {
  config?: string;
  archive?: string;
  signingKey?: string;
  trust?: string[];
  timestampUrl?: string;
  timestampRoots?: string[];
  requiredEvidence?: string;
  marquezUrl?: string;
  openmetadataUrl?: string;
}

export const CONFIG_FILE = 'corep-evidence.yaml';

export function userConfigFolder(env: Environment): string {
  return join(env.XDG_CONFIG_HOME || env.APPDATA || join(homedir(), '.config'), 'corep-evidence');
}

function readSetting(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (cause) {
    const reason = systemCodeOf(cause) ?? messageOf(cause);
    throw new EvidenceError('SETTING_INVALID', `${path} cannot be read (${reason}). Check the setting that names it.`, {
      cause,
    });
  }
}

async function checked(value: unknown, subject: string): Promise<SettingsFile> {
  return (await import('../model/schemas.js')).conform('settings', value, subject, 'SETTING_INVALID');
}

async function readConfig(path: string): Promise<SettingsFile> {
  const { parseTypedDocument } = await import('../model/typed-document.js');
  return checked(parseTypedDocument({ name: path, bytes: readSetting(path) }, 'SETTING_INVALID', {}), path);
}

function serverAccess(
  url: string | undefined,
  token: string | undefined,
  file: ServerSettings,
  folder: string,
): ServerAccess | undefined {
  const address = url || file.url;
  const number = (value: string | number | undefined): number | undefined =>
    value === undefined ? undefined : Number(value);
  if (!address) return undefined;
  const headers = Object.entries(file.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]);
  return {
    url: address,
    headers: { ...Object.fromEntries(headers), ...(token?.trim() ? { authorization: `Bearer ${token.trim()}` } : {}) },
    ca: file.ca_file && readSetting(resolve(folder, file.ca_file)).toString(),
    timeoutSeconds: number(file.timeout_seconds),
    deadlineSeconds: number(file.deadline_seconds),
    retries: number(file.retries),
  };
}

/** Flags, then the environment, then a config file whose paths start at `folder`. */
async function mergeSettings(
  flags: SettingFlags,
  env: Environment,
  file: SettingsFile,
  folder: string,
): Promise<Settings> {
  const list = (text: string | undefined): string[] | undefined =>
    text
      ? text
          .split(',')
          .map((item) => item.trim())
          .filter(Boolean)
      : undefined;
  const located = (text: string): string =>
    /^(\w{2,}:\/\/|kms:|(sha256:)?([0-9a-f]{2}[: ]?){32}$)/i.test(text) ? text : resolve(folder, text);
  const paths = (value: string | string[] | undefined): string[] | undefined =>
    (value && [value].flat().map(located)) || undefined;
  const kinds = list(flags.requiredEvidence ?? env.COREP_EVIDENCE_REQUIRED_EVIDENCE);
  if (kinds?.length === 0)
    throw new EvidenceError('SETTING_INVALID', 'The required evidence names no kind. To require nothing, write none.');
  const required = kinds?.filter((kind) => kind !== 'none');
  return {
    archive: flags.archive || env.COREP_EVIDENCE_ARCHIVE || (file.archive && located(file.archive)),
    signingKey: flags.signingKey || env.COREP_EVIDENCE_SIGNING_KEY || (file.signing_key && located(file.signing_key)),
    trust: flags.trust ?? list(env.COREP_EVIDENCE_TRUST) ?? paths(file.trust),
    timestampUrl: flags.timestampUrl || env.COREP_EVIDENCE_TIMESTAMP_URL || file.timestamp_url,
    timestampRoots: flags.timestampRoots ?? list(env.COREP_EVIDENCE_TIMESTAMP_ROOTS) ?? paths(file.timestamp_roots),
    requiredEvidence: (required ? await checked({ required_evidence: required }, 'The settings') : file)
      .required_evidence,
    marquez: serverAccess(flags.marquezUrl || env.MARQUEZ_URL, env.MARQUEZ_API_KEY, file.marquez ?? {}, folder),
    openMetadata: serverAccess(
      flags.openmetadataUrl || env.OPENMETADATA_URL,
      env.OM_JWT_TOKEN,
      file.openmetadata ?? {},
      folder,
    ),
    catalog: file.catalog,
    access: file.access && { ...file.access, public_url: env.COREP_EVIDENCE_PUBLIC_URL || file.access.public_url },
  };
}

/** The config file is the one named, else the one in the working folder, else the user's. */
export async function readSettings(flags: SettingFlags, env: Environment): Promise<Settings> {
  const path =
    flags.config ||
    env.COREP_EVIDENCE_CONFIG ||
    [CONFIG_FILE, join(userConfigFolder(env), CONFIG_FILE)].find(existsSync);
  return mergeSettings(flags, env, path ? await readConfig(path) : {}, dirname(resolve(path ?? CONFIG_FILE)));
}
