import { sha256 } from '../base/hash.js';
import { isPortableName } from '../bundle/layout.js';
import type { BagInfo, Series } from '../format/bundle-info.js';

/** No entity's folder starts with an underscore. */
export const CHECKPOINTS = '_checkpoints/';

/** The extracts of a series form a chain of their own here, in folders like those of the series. */
export const EXTRACTS = '_extracts/';

/** Where `doctor` tries writing. A locked archive keeps these empty ZIPs, and they are no part of any chain. */
export const PROBES = '_probes/';

const PROBE_FILE = /^_probes\/[0-9a-f-]{36}\.zip$/;
const LONGEST_PLAIN = 64;
const HASH_MARK = '--';
const VERSION_FILE =
  /^((?:_checkpoints\/[^/]+|(?:_extracts\/)?[^/_][^/]*\/[^/]+\/\d{4}-\d\d-\d\d)\/)v(\d{6}|[1-9]\d{6,8})\.zip$/;

/**
 * A name in its usual case and of safe characters is its own folder. Any other gets a hash of its exact spelling,
 * so that no two names share a folder, even on a disk that ignores case.
 */
function folderName(name: string, usualCase: string): string {
  const safe = isPortableName(name) && /^[A-Za-z0-9]/.test(name) && !name.includes(HASH_MARK);
  if (safe && name === usualCase && name.length <= LONGEST_PLAIN) return name;
  const readable = usualCase.match(/[A-Za-z0-9]+/g)?.join('_') ?? '0';
  return `${readable.slice(0, 24)}${HASH_MARK}${sha256(JSON.stringify(name)).slice(0, 32)}`;
}

export function entityFolder(entity: string): string {
  return folderName(entity, entity.toUpperCase());
}

export function seriesFolder({ entity, module, referenceDate }: Series): string {
  return `${entityFolder(entity)}/${folderName(module, module.toLowerCase())}/${referenceDate}/`;
}

export function checkpointFolder(entity: string): string {
  return `${CHECKPOINTS}${entityFolder(entity)}/`;
}

export function extractFolder(series: Series): string {
  return EXTRACTS + seriesFolder(series);
}

export const isBundleKey = (key: string): boolean => !key.startsWith(CHECKPOINTS) && !key.startsWith(EXTRACTS);

export function versionKey(folder: string, version: number): string {
  return `${folder}v${String(version).padStart(6, '0')}.zip`;
}

export function probeKey(uuid: string): string {
  return `${PROBES}${uuid}.zip`;
}

export function isProbeKey(key: string): boolean {
  return PROBE_FILE.test(key);
}

/** The folder of a bag's chain. */
export function folderOf(info: BagInfo): string {
  if (info.kind === 'checkpoint') return checkpointFolder(info.entity);
  return info.kind === 'extract' ? extractFolder(info.series) : seriesFolder(info.series);
}

export function keyOf(info: BagInfo): string {
  return versionKey(folderOf(info), info.version);
}

/** Undefined for a key that is no version of a series or of a chain of checkpoints or extracts. */
export function parseKey(key: string): { folder: string; version: number } | undefined {
  const [, folder, digits] = VERSION_FILE.exec(key) ?? [];
  return folder && Number(digits) > 0 ? { folder, version: Number(digits) } : undefined;
}

export function isNamedLikeVersion(key: string): boolean {
  return /(^|\/)v\d{6,9}\.zip$/.test(key);
}

/** The folders of a bundle's or an extract's key. An unusual entity or module is not named like its folder. */
export interface KeyParts {
  /** The folder of its chain. */
  folder: string;
  entity: string;
  module: string;
  date: string;
}

export function partsOf(key: string): KeyParts {
  const top = key.startsWith(EXTRACTS) ? EXTRACTS : '';
  const [entity = '', module = '', date = ''] = key.slice(top.length).split('/');
  return { folder: `${top}${entity}/${module}/${date}/`, entity, module, date };
}

/** The name of the ZIP's top folder, and of a download less `.zip`. */
export function bagName(info: BagInfo): string {
  const folder = info.kind === 'checkpoint' ? `checkpoint/${entityFolder(info.entity)}/` : seriesFolder(info.series);
  const name = folder.replaceAll('/', '_');
  if (info.kind !== 'extract') return `${name}v${info.version}`;
  return `extract${info.recorded ? `-${info.version}` : ''}_of_${name}v${info.original.version}`;
}

/** Whether a folder could belong to a name that was typed in any case. */
export function mayBeFolderOf(typed: string, folder: string): boolean {
  return folder.includes(HASH_MARK) || folder.toLowerCase() === typed.toLowerCase();
}
