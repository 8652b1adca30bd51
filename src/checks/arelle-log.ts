import { asArray, asNumber, asObject, asText, type JsonObject } from '../model/json.js';
import { isDate } from '../model/time.js';

export interface LogRef {
  href: string;
  line: number | null;
  concept: string | null;
  instant: string | null;
}

export interface LogEntry {
  code: string;
  /** Null in a text log. */
  level: string | null;
  text: string;
  refs: LogRef[];
}

export const isLoaded = (entry: LogEntry) => entry.code === 'info' && /\bloaded in \d/.test(entry.text);
export const isValidated = (entry: LogEntry) => entry.code === 'info' && /\bvalidated in \d/.test(entry.text);

export function pathParts(path: string): string[] {
  return path.split(/[/\\]/).filter(Boolean);
}

/** The file name of a path or of a reference such as `filing.xbrl#element(/1/4)`. */
export function fileOf(href: string): string {
  return pathParts(href.split('#')[0] ?? '').at(-1) ?? '';
}

/** The path that a "loaded in" entry names. */
export function loadedPath(entry: LogEntry): string {
  return / secs at \S+ - (.+)/.exec(entry.text)?.[1]?.trim() ?? entry.refs[0]?.href ?? '';
}

function refOf(ref: JsonObject): LogRef {
  const properties = new Map(asArray(ref.properties).map((pair) => [asArray(pair)[0], asText(asArray(pair)[1])]));
  const instant = properties.get('instant') ?? '';
  return {
    href: asText(ref.href) ?? '',
    line: asNumber(ref.sourceLine) ?? null,
    concept: properties.get('QName') ?? null,
    instant: isDate(instant) ? instant : null,
  };
}

function entryOf(entry: JsonObject): LogEntry {
  return {
    code: asText(entry.code) ?? '',
    level: asText(entry.level)?.toLowerCase() ?? null,
    text: (asText(asObject(entry.message).text) ?? '').trim(),
    refs: asArray(entry.refs).map(asObject).map(refOf),
  };
}

/** A log's entries, one list for each file that Arelle loaded. */
export function runsOf(log: JsonObject): LogEntry[][] {
  const runs: LogEntry[][] = [];
  let pending: LogEntry[] = [];
  let file = '';
  const names = (entry: LogEntry, name: string) => entry.refs.some((ref) => fileOf(ref.href) === name);
  for (const entry of asArray(log.log).map(asObject).map(entryOf)) {
    pending.push(entry);
    const open = runs.at(-1);
    if (isLoaded(entry)) {
      // Load errors precede their "loaded" line, and formula messages may follow a "validated" line.
      // An entry between two runs that names neither file counts against both.
      const next = fileOf(loadedPath(entry));
      const earlier = file;
      for (const between of pending.slice(0, -1)) if (!names(between, next)) open?.push(between);
      runs.push(pending.filter((one) => !open || one === entry || names(one, next) || !names(one, earlier)));
      [pending, file] = [[], next];
    } else if (open && isValidated(entry)) for (const one of pending.splice(0)) open.push(one);
  }
  const last = runs.pop() ?? [];
  return [...runs, [...last, ...pending]];
}
