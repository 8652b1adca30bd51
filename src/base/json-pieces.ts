import { isObject } from './json.js';

const CHUNK_CHARACTERS = 1 << 18;
/** Below this depth a value is made into one string. */
const SPLIT_DEPTH = 2;

function* pieces(value: unknown, depth: number): Iterable<string> {
  const indent = `\n${'  '.repeat(depth)}`;
  const isList = Array.isArray(value);
  const entries = isList || isObject(value) ? Object.entries(value).filter(([, inner]) => inner !== undefined) : [];
  if (depth >= SPLIT_DEPTH || entries.length === 0) {
    yield JSON.stringify(value, null, 2).replaceAll('\n', indent);
    return;
  }
  yield isList ? '[' : '{';
  for (const [at, [key, inner]] of entries.entries()) {
    yield `${at > 0 ? ',' : ''}${indent}  ${isList ? '' : `${JSON.stringify(key)}: `}`;
    yield* pieces(inner, depth + 1);
  }
  yield `${indent}${isList ? ']' : '}'}`;
}

/** A document as indented JSON, in pieces, so that it can be longer than the longest string. */
export function* indentedJson(value: unknown): Iterable<string> {
  yield* pieces(value, 0);
  yield '\n';
}

/** Joins short pieces, since each write to a file has its cost. */
export function* inChunks(texts: Iterable<string>): Iterable<string> {
  let chunk = '';
  for (const text of texts) {
    chunk += text;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}
