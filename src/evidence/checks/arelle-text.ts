import { REMOVED } from '../../base/credentials.js';
import type { JsonObject } from '../../base/json.js';

const ENTRY = /^\[((?:[A-Za-z][^\s[\]]{0,200})?)\] /;
// Many tools start their lines with a word in brackets, so one line must be unmistakably Arelle's.
const SIGNATURE =
  /^\[(?:info\] (?:loaded|validated) in \d|IOerror\] |(?:message|formula|arelle|xmlSchema|xbrl\w*|oim\w*|calc11e|EBA)[:.]\S{1,200}\] )/m;
const OUTSIDE = 'text outside log entries';
const TRACEBACK = /^Traceback \(most recent call last\)/;

export function isTextLog(text: string): boolean {
  return SIGNATURE.test(text);
}

/** The places that end a message: ` - filing.xbrl 6, 7, rules.xml 26`. */
function refsOf(message: string): JsonObject[] {
  const cut = message.lastIndexOf(' - ');
  if (cut < 0) return [];
  let href = '';
  return message
    .slice(cut + 3)
    .split(', ')
    .map((part) => {
      const words = part.trim().split(' ');
      const line = /^\d{1,9}$/.test(words.at(-1) ?? '') ? Number(words.pop()) : undefined;
      href = words.join(' ') || href;
      return { href, sourceLine: line };
    });
}

function entryOf(code: string, lines: string[], removed: Set<string>): JsonObject[] {
  // A message ends with its places. What follows was printed by something else, such as the calling script.
  const last = lines.findIndex((line) => / -(?: |$)/.test(line));
  const foreign = last < 0 && /^[A-Za-z]+$/.test(code) && code !== 'info';
  const kept = foreign ? [] : lines.slice(0, Math.max(last, 0) + 1);
  if (lines.slice(kept.length).some((line) => line.trim())) removed.add(OUTSIDE);
  if (foreign && /^(?:INFO|DEBUG)$/.test(code)) return [];
  const message = foreign ? REMOVED : kept.join('\n');
  return [{ code, refs: refsOf(message), message: { text: message } }];
}

/** A text log in the layout of Arelle's JSON log. It has no levels. */
export function logOfText(text: string, removed: Set<string>): JsonObject {
  const entries: { code: string; lines: string[] }[] = [];
  for (const line of text.split(/\r?\n/)) {
    const code = TRACEBACK.test(line) ? 'exception' : ENTRY.exec(line)?.[1];
    if (code !== undefined) entries.push({ code, lines: [line] });
    else if (entries.length > 0) entries.at(-1)?.lines.push(line);
    else if (line.trim()) removed.add(OUTSIDE);
  }
  return { log: entries.flatMap(({ code, lines }) => entryOf(code, lines, removed)) };
}
