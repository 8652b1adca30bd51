import { remembered } from '../../../base/collections.js';
import { asArray } from '../../../base/json.js';
import { type Dialect, dialectNamed } from './dialects.js';
import { markSelects, outlinesOf } from './outline.js';
import { readScript } from './script.js';
import type { ParsedSql, SqlParser, SqlParserLoader } from './statement.js';
import { longestChain, nestTokens, splitAt, type Token } from './tokens.js';

type Library = typeof import('@polyglot-sql/sdk');
type Grammar = Parameters<Library['parse']>[1];

const MAX_CHARACTERS = 1_000_000;
// Beyond these the library overflows its stack, or takes quadratic time, before its own guards apply.
const MAX_CHAIN = 4000;
const MAX_QUERIES = 2500;
const STORAGE_OPTIONS = /^((ON COMMIT (DROP|PRESERVE ROWS)|NOLOGGING|COMPRESS|PARALLEL( \d+)?) )+$/;
const MOST_OPTION_WORDS = 8;
const SPLIT = 'Split it into several models or CTEs, or declare its hops in the mapping.';
const TOO_LARGE = `The SQL nests too deeply or is too large to parse. ${SPLIT}`;
const DECLARE = 'Rewrite that part, or declare its hops in the mapping.';

/** The library is 23 MB of WebAssembly, so it loads only when there is SQL to read. */
export async function loadSqlParser(): Promise<SqlParser> {
  const library = await import('@polyglot-sql/sdk');
  const parsed = new Map<string, ParsedSql>();
  return (sql, name) => {
    const dialect = dialectNamed(name);
    return remembered(parsed, `${dialect.grammar} ${sql}`, () => parseSql(sql, dialect, library));
  };
}

/** One for each request, so that a process that is used again keeps nothing of the last. */
export function sqlParserLoader(): SqlParserLoader {
  let parser: Promise<SqlParser> | undefined;
  return () => (parser ??= loadSqlParser());
}

function unparsed(reason: string): ParsedSql {
  return { status: 'unparsed', reason };
}

function refused(error: string | undefined, dialect: Dialect): ParsedSql {
  if (error?.includes('E_GUARD')) return unparsed(TOO_LARGE);
  // The library's own message quotes the SQL's literals, and its column counts the marks.
  const line = /line (\d+)/.exec(error ?? '')?.[1];
  const grammar = dialect.grammar === 'generic' ? 'generic SQL (its dialect is not known)' : dialect.grammar;
  return unparsed(`The SQL does not parse as ${grammar}${line ? ` at line ${line}` : ''}. ${DECLARE}`);
}

/** Takes out and returns the words of a CREATE that change no value and that the library refuses. */
function takeStorageOptions(statement: Token[]): Token[] {
  const taken = statement.at(-2)?.word === 'WITH' && statement.at(-1)?.word === 'DATA' ? statement.splice(-2) : [];
  if (statement[0]?.word !== 'CREATE') return taken;
  // The options stand between the table's name and AS.
  const first = statement.findIndex(({ word }) => word === 'TABLE') + 2;
  const end = statement.findIndex(({ word }) => word === 'AS');
  for (let at = Math.max(first, end - MOST_OPTION_WORDS); at < end; at++) {
    const words = statement.slice(at, end).map(({ word }) => word);
    if (STORAGE_OPTIONS.test(`${words.join(' ')} `)) return [...taken, ...statement.splice(at, end - at)];
  }
  return taken;
}

function parseSql(sql: string, dialect: Dialect, library: Library): ParsedSql {
  if (sql.length > MAX_CHARACTERS) return unparsed(`The SQL is longer than a million characters. ${SPLIT}`);
  const grammar = dialect.grammar as Grammar;
  const read = library.tokenize(sql, grammar);
  if (!read.success) return refused(read.error, dialect);
  const tokens = nestTokens(sql, read.tokens ?? []);
  if (!tokens || longestChain(tokens) > MAX_CHAIN) return unparsed(TOO_LARGE);
  const parts = splitAt(tokens, ';');
  const plain = parts
    .flatMap(takeStorageOptions)
    .reduce((text, { start, end }) => text.slice(0, start) + ' '.repeat(end - start) + text.slice(end), sql);
  const texts = parts.map((part) => ({ sql, tokens: part, outlines: outlinesOf(sql, part) }));
  if (texts.length === 0) return { status: 'parsed', statements: [] };
  const outlines = texts.flatMap((text) => text.outlines);
  if (Math.max(outlines.length, texts.length) > MAX_QUERIES) return unparsed(TOO_LARGE);
  const parsed = library.parse(markSelects(plain, outlines), grammar);
  if (!parsed.success) return refused(parsed.error, dialect);

  const trees = asArray(parsed.ast);
  if (trees.length !== texts.length) return unparsed(`The SQL's statements cannot be told apart. ${DECLARE}`);
  const script = texts.map((text, at) => ({ ...text, tree: trees[at] }));
  const result = readScript(script, dialect);
  if ('unknown' in result) return unparsed(`The SQL uses ${result.unknown}, which is not traced. ${DECLARE}`);
  return { status: 'parsed', ...result };
}
