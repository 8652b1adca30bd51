import { visit } from 'jsonc-parser';
import { EvidenceError } from './errors.js';
import type { InputFile } from './source-file.js';
import { decodeText } from './text.js';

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
  let start = 0;
  let copied = 0;
  let depth = 0;
  let at = 0;
  const finish = () => {
    documents.push(parseOne(name, pieces.join('') + text.slice(copied, at), () => text.slice(0, start)));
    pieces = [];
    start = at;
    copied = at;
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
      if (char === '}' || char === ']') {
        depth--;
        if (depth <= 0) finish();
      }
    }
  }
  if (text.slice(start).trim()) finish();
  return documents.flat();
}

function parseOne(name: string, json: string, textBefore: () => string): unknown {
  try {
    return JSON.parse(json);
  } catch (cause) {
    const line = textBefore().split('\n').length - 1 + faultLine(json);
    const message = `${name} is not valid JSON at line ${line}. Supply the whole file as the tool wrote it.`;
    throw new EvidenceError('INPUT_UNREADABLE', message, { cause });
  }
}

/** A file that holds one plain JSON document. `expected` says what to supply instead of a broken one. */
export function parseJson(file: InputFile, expected: string): unknown {
  const text = decodeText(file.bytes);
  try {
    return JSON.parse(text);
  } catch (cause) {
    const problem = text.trim() ? `, line ${faultLine(text)}: this is not valid JSON` : ': the file is empty';
    throw new EvidenceError('INPUT_UNREADABLE', `${file.name}${problem}. Supply ${expected}.`, { cause });
  }
}

/** The line of the first fault in JSON. The parser's own message is not used, since it quotes unscreened text. */
export function faultLine(text: string): number {
  // A text that is cut short fails on its last line that holds something.
  const content = text.trimEnd();
  let line = content.split('\n').length;
  const onError = (_code: unknown, _offset: number, _length: number, linesBefore: number) => {
    line = linesBefore + 1;
    throw new SyntaxError('The first fault is enough.');
  };
  try {
    visit(content, { onError }, { disallowComments: true });
  } catch {
    // Reading ends at the first fault, or where the nesting is too deep for the library.
  }
  return line;
}
