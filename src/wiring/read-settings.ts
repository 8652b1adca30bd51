import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { EvidenceError, messageOf, systemCodeOf } from '../base/errors.js';
import { writtenFingerprints } from '../bundle/fingerprints.js';
import type { ServerSettings, SettingsFile } from '../format/generated/types.js';
import type { ServerAccess, Settings } from './settings.js';

type Environment = Record<string, string | undefined>;

/** The settings that a command's flags can give. */
export interface SettingFlags {
  config?: string;
  archive?: string;
  annex?: string;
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
  return (await import('../format/schemas.js')).conform('settings', value, subject, 'SETTING_INVALID');
}

async function readConfig(path: string): Promise<SettingsFile> {
  const { parseTypedDocument } = await import('../base/typed-document.js');
  return checked(parseTypedDocument({ name: path, bytes: readSetting(path) }, 'SETTING_INVALID', {}), path);
}

function numberOf(value: string | number | undefined): number | undefined {
  return value === undefined ? undefined : Number(value);
}

function commaList(text: string | undefined): string[] | undefined {
  if (!text) return undefined;
  const items = text.split(',').map((item) => item.trim());
  return items.filter(Boolean);
}

/** A path in the settings file starts at that file's folder. A URL, a KMS key or a fingerprint stays as it is. */
function located(text: string, folder: string): string {
  const isPath = !/^(\w{2,}:\/\/|kms:)/i.test(text) && !writtenFingerprints(text)?.length;
  return isPath ? resolve(folder, text) : text;
}

async function requiredKinds(text: string | undefined): Promise<SettingsFile['required_evidence']> {
  const kinds = commaList(text);
  if (!kinds) return undefined;
  if (kinds.length === 0)
    throw new EvidenceError('SETTING_INVALID', 'The required evidence names no kind. To require nothing, write none.');
  const settings = await checked({ required_evidence: kinds.filter((kind) => kind !== 'none') }, 'The settings');
  return settings.required_evidence;
}

function serverAccess(
  url: string | undefined,
  token: string | undefined,
  file: ServerSettings,
  folder: string,
): ServerAccess | undefined {
  const address = url || file.url;
  if (!address) return undefined;
  const headers = Object.entries(file.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]);
  return {
    url: address,
    headers: { ...Object.fromEntries(headers), ...(token?.trim() ? { authorization: `Bearer ${token.trim()}` } : {}) },
    ca: file.ca_file && readSetting(resolve(folder, file.ca_file)).toString(),
    timeoutSeconds: numberOf(file.timeout_seconds),
    deadlineSeconds: numberOf(file.deadline_seconds),
    retries: numberOf(file.retries),
  };
}

/** Flags, then the environment, then a config file whose paths start at `folder`. */
async function mergeSettings(
  flags: SettingFlags,
  env: Environment,
  file: SettingsFile,
  folder: string,
): Promise<Settings> {
  const path = (value: string | undefined) => value && located(value, folder);
  const paths = (value: string | string[] | undefined) =>
    value ? [value].flat().map((each) => located(each, folder)) : undefined;
  const required = await requiredKinds(flags.requiredEvidence ?? env.COREP_EVIDENCE_REQUIRED_EVIDENCE);
  return {
    archive: flags.archive || env.COREP_EVIDENCE_ARCHIVE || path(file.archive),
    annex: flags.annex || env.COREP_EVIDENCE_ANNEX || path(file.annex),
    engineLimits: file.recompute_limits && {
      memoryMib: numberOf(file.recompute_limits.memory_mib),
      diskMib: numberOf(file.recompute_limits.disk_mib),
      seconds: numberOf(file.recompute_limits.seconds),
    },
    signingKey: flags.signingKey || env.COREP_EVIDENCE_SIGNING_KEY || path(file.signing_key),
    trust: flags.trust ?? commaList(env.COREP_EVIDENCE_TRUST) ?? paths(file.trust),
    timestampUrl: flags.timestampUrl || env.COREP_EVIDENCE_TIMESTAMP_URL || file.timestamp_url,
    timestampRoots:
      flags.timestampRoots ?? commaList(env.COREP_EVIDENCE_TIMESTAMP_ROOTS) ?? paths(file.timestamp_roots),
    requiredEvidence: required ?? file.required_evidence,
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
