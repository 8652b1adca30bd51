import { scryptSync } from 'node:crypto';
import { withoutCredentials } from './credentials.js';

const SCHEME = /^(?:jdbc:oracle:\w+:|(?:[a-z][\w+.-]*:){1,3}\/\/)/i;
const HOST = String.raw`(?:[\p{L}\p{N}_.\\*-]*|\[[\da-f:.]+\])(?::\d{1,5})?`;
// A folder may be a partition, such as `day=2026-03-31`.
const PATH = String.raw`(?:/(?:[\w.-]+=[\w.%:+ -]*(?=/|$)|[^/?#;&=:@]*))*`;
const LOCATION = new RegExp(`^(?://)?${HOST}(?:,${HOST})*${PATH}$`, 'iu');
const ORACLE_LOCATION = /^[\w.-]+:\d{1,5}:\w+$/;
const PLAIN_NAMESPACE = /^(?:arn:[\w:/.-]+|(?:[a-z]+:(?=\/)|urn:[\w:]+:|jdbc:\w+:)?[^:=@?;]*(?::\d{1,5})?)$/i;
const AZURE_CONTAINER = /^(?:abfs|wasb)s?:\/\/[a-z0-9$-]{3,63}@(?=[^@]*$)/i;
// In a store of files, a path may hold `@` and `:`.
const STORED_FILE = /^(?:(?:s3[an]?|gs|file|dbfs):\/\/[\w.-]*|hdfs:\/\/[\w.-]*(?::\d+)?)\/[^?;&]*$/i;
const FIRST_SETTING = /[?;&:#]\s*[\w. -]+=/;
const SETTING = /([a-z][\w.]*(?: [a-z]+)?)\s*=\s*(\{(?:[^}]|\}\})*\}?|"[^"]*"?|'(?:\\.|[^'])*'?|[^;&\s]*)/gi;
// The settings that say which system is meant.
const NAMES_SYSTEM =
  /^(?:server(?:name)?|host(?:name)?|addr(?:ess)?|port(?:number)?|data source|dsn|dbq|instance(?:name)?|database(?:name)?|db(?:name)?|(?:initial )?catalog|(?:current)?schema|service_?name|sid|account(?:name)?|project(?:id)?|httppath)$/i;
const PLAIN_SETTING = /^(?:tcp:)?[\w.,\\/-]+(?::\d{1,5})?$/;
const SECRET_FOLDER = /\/[\w.-]*(?:pass(?:word|wd)?|pwd|secret|token|(?:api|access|account)[_-]?key|sig)=/i;
const CARRIES_ADDRESS = /:\/\/|^jdbc:|^[^/]*:.*@|[?;&]\s*[\w. -]+=|^\w+=\S* +\w+=/i;

/** The digest keeps two withheld addresses apart. It is short and slow to make, so it is a poor test of a guess. */
function withheld(address: string): string {
  return `withheld-${scryptSync(address, 'corep-evidence address', 5, { N: 4096 }).toString('hex')}`;
}

function systemSettings(settings: string): string[] {
  // SQLAlchemy wraps a whole ODBC string in one parameter.
  const open = settings.replace(
    /odbc_connect=([^&]*)/i,
    (_, inner) => new URLSearchParams(`v=${inner}`).get('v') ?? '',
  );
  return [...open.matchAll(SETTING)]
    .filter(([, name = '', value = '']) => NAMES_SYSTEM.test(name) && PLAIN_SETTING.test(value))
    .map(([, name, value]) => `${name}=${value}`);
}

/** What follows the login. Undefined where an `@` could as well belong to the path. */
function afterLogin(location: string, isOracle: boolean): string | undefined {
  const at = location.lastIndexOf('@');
  if (at < 0) return location;
  const mayBePath = !isOracle && /^[\w.-]*(?::\d+)?\//.test(location);
  return mayBePath ? undefined : location.slice(at + 1);
}

function screenedUrl(url: string, scheme: string): string | undefined {
  if (STORED_FILE.test(url)) return url;
  const start = AZURE_CONTAINER.exec(url)?.[0] ?? scheme;
  const rest = url.slice(start.length);
  const cut = rest.search(FIRST_SETTING);
  const [front, settings] = cut < 0 ? [rest, ''] : [rest.slice(0, cut), rest.slice(cut)];
  const isOracle = !scheme.endsWith('//');
  // The cut may have fallen inside a password.
  if (settings.includes('@') && !/^[?;](?:[a-z]\w+=[^&;]*[&;])*(?:user|password|uid|pwd)\w*=/i.test(settings))
    return undefined;
  const location = afterLogin(front, isOracle)?.replace(/[?#;].*$/s, '');
  if (location === undefined || !(LOCATION.test(location) || ORACLE_LOCATION.test(location))) return undefined;
  const kept = systemSettings(settings);
  if (kept.length === 0 && settings && /^\/*$/.test(location)) return undefined;
  const [first, between] = settings.startsWith(';') ? [';', ';'] : ['?', '&'];
  return `${start}${isOracle ? '@' : ''}${location}${kept.length > 0 ? first + kept.join(between) : ''}`;
}

function screenedAddress(address: string): string | undefined {
  const scheme = SCHEME.exec(address)?.[0];
  if (scheme) return screenedUrl(address, scheme);
  if (PLAIN_NAMESPACE.test(address)) return address;
  return (/^[\w ]+=/.test(address) && systemSettings(address).join(';')) || undefined;
}

/**
 * A namespace or URL as it may be stored: its scheme, host, port and path, and the settings that name a server or a
 * database. One that cannot be taken apart is withheld.
 */
export function screenAddress(address: string): string {
  const kept = address.length > 4000 ? undefined : screenedAddress(address);
  const isSafe = kept !== undefined && withoutCredentials(kept) === kept && !SECRET_FOLDER.test(kept);
  return isSafe ? kept : withheld(address);
}

/** The name of a dataset or job as it may be stored. Only one that carries an address is changed. */
export function screenName(name: string): string {
  if (!CARRIES_ADDRESS.test(name.slice(0, 4000))) return withoutCredentials(name);
  // The path of a signed link.
  const path = /^([^:?;&@]+)\?\w+=/.exec(name)?.[1];
  return path ?? screenAddress(name);
}
