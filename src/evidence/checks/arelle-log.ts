import { asArray, asNumber, asObject, asText, type JsonObject } from '../../base/json.js';
import { isDate } from '../../base/time.js';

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

export interface Evaluations {
  satisfied: number;
  unsatisfied: number;
}

export const UNSATISFIED = 'formula:assertionUnsatisfied';
export const QUIET_LEVELS = /^(?:debug|info(?:-\w+)?|assertion-satisfied)$/;
const QUIET_CODES = /^(?:|info(?::.*)?|debug|formula:(?:trace|assertionSatisfied))$/;
const EVALUATIONS = /Assertion (\S+) evaluations ?: (\d{1,12}) satisfied, (\d{1,12}) not satisfied/;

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

export function entriesOf(log: JsonObject): LogEntry[] {
  return asArray(log.log).map(asObject).map(entryOf);
}

const refersTo = (entry: LogEntry, file: string) => entry.refs.some((ref) => fileOf(ref.href) === file);

/** A log's entries, one list for each file that Arelle loaded. */
export function runsOf(entries: readonly LogEntry[]): LogEntry[][] {
  const runs: LogEntry[][] = [];
  let pending: LogEntry[] = [];
  let openFile = '';
  for (const entry of entries) {
    const open = runs.at(-1);
    if (isLoaded(entry)) {
      // Load errors precede their "loaded" line, and formula messages may follow a "validated" line.
      // An entry between two runs that names neither file counts against both.
      const nextFile = fileOf(loadedPath(entry));
      for (const between of pending) if (!refersTo(between, nextFile)) open?.push(between);
      const early = pending.filter((between) => !open || refersTo(between, nextFile) || !refersTo(between, openFile));
      runs.push([...early, entry]);
      pending = [];
      openFile = nextFile;
      continue;
    }
    pending.push(entry);
    if (open && isValidated(entry)) for (const settled of pending.splice(0)) open.push(settled);
  }
  const last = runs.pop() ?? [];
  return [...runs, [...last, ...pending]];
}

/** Whether a path is the filing, a file inside it, or the report in its unpacked folder. */
function isFiling(path: string, filingName: string): boolean {
  const name = pathParts(filingName).at(-1) ?? '';
  const parts = pathParts(path);
  const unpacked = parts.at(-2) === 'reports' && parts.at(-3) === name.replace(/\.(?:zip|xbr|xbri)$/i, '');
  return unpacked || parts.includes(name);
}

export function isRunOn(run: readonly LogEntry[], filingName: string): boolean {
  const loaded = run.find(isLoaded);
  // Where loading failed, only the messages name the file.
  const paths = loaded
    ? [loadedPath(loaded)]
    : run.flatMap(({ text, refs }) => [...text.split(/[\s,]+/), ...refs.map(({ href }) => fileOf(href))]);
  return paths.some((path) => isFiling(path, filingName));
}

/** The rule that an entry speaks against; null for progress messages and traces. */
export function ruleOf({ code, level, text }: LogEntry): string | null {
  if (code === UNSATISFIED) return /^(?:\[\S+\] )?([^\s,]+)/.exec(text)?.[1] ?? code;
  if (code.startsWith('message:') && level !== 'assertion-satisfied') return code.slice('message:'.length);
  const quiet = level === null ? QUIET_CODES.test(code) && text !== '' : QUIET_LEVELS.test(level);
  return quiet ? null : code || 'uncoded message';
}

/** What an entry of `--formulaAsserResultCounts` says of its rule. */
export function evaluationsOf({ code, text }: LogEntry): (Evaluations & { rule: string }) | undefined {
  const [, rule, satisfied, unsatisfied] = (code === 'formula:trace' && EVALUATIONS.exec(text)) || [];
  return rule === undefined ? undefined : { rule, satisfied: Number(satisfied), unsatisfied: Number(unsatisfied) };
}
