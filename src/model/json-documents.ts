import { EvidenceError } from './errors.js';

const BARE_VALUE = /-?Infinity|NaN|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
/** Every decimal of up to this many characters survives being read as a double. */
const SAFE_LENGTH = 15;

function endOfString(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === '"') return at + 1;
  }
  return text.length;
}

function needsQuotes(token: string): boolean {
  return token.length > SAFE_LENGTH || !Number.isFinite(Number(token));
}

/**
 * The JSON documents of a file, as Python tools write them: one, a list, or several appended to each other.
 * Bare `Infinity` and `NaN`, and numbers that a double would round, become strings.
 */
export function parseDocuments(name: string, text: string): unknown[] {
  const documents: unknown[] = [];
  let pieces: string[] = [];
  let [start, copied, depth, at] = [0, 0, 0, 0];
  const finish = () => {
    documents.push(parseOne(name, pieces.join('') + text.slice(copied, at), () => text.slice(0, start)));
    [pieces, start, copied] = [[], at, at];
  };
  while (at < text.length) {
    const char = text.charAt(at);
    if (char === '"') at = endOfString(text, at);
    else if (char === '-' || char === 'I' || char === 'N' || (char >= '0' && char <= '9')) {
      BARE_VALUE.lastIndex = at;
      const token = BARE_VALUE.exec(text)?.[0];
      if (token && needsQuotes(token)) {
        pieces.push(text.slice(copied, at), `"${token}"`);
        copied = at + token.length;
      }
      at += token?.length ?? 1;
    } else {
      at++;
      if (char === '{' || char === '[') depth++;
      else if ((char === '}' || char === ']') && --depth <= 0) finish();
    }
  }
  if (text.slice(start).trim()) finish();
  return documents.flat();
}

function parseOne(name: string, json: string, textBefore: () => string): unknown {
  try {
    return JSON.parse(json);
  } catch (cause) {
    // The parser's own message quotes the file, and this one may be stored as a gap.
    const position = /at position (\d+)/.exec(String(cause))?.[1];
    const line = (textBefore() + json.slice(0, Number(position ?? 0))).split('\n').length;
    throw new EvidenceError(
      'INPUT_UNREADABLE',
      `${name} is not valid JSON ${position ? 'at' : 'at or after'} line ${line}. Supply the whole file as the tool wrote it.`,
      { cause },
    );
  }
}
