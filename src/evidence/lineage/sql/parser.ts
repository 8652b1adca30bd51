import { remembered } from '../../../base/collections.js';
import { asArray } from '../../../base/json.js';
import { partsOf, withOpenBody } from './blocks.js';
import { uncovered } from './coverage.js';
import { type Dialect, dialectNamed } from './dialects.js';
import { FIRST_WORDS, WRITING_NO_VALUES } from './node-kinds.js';
import { outlinesOf } from './outline.js';
import { textToParse } from './rewording.js';
import { readScript, type Written } from './script.js';
import type { ParsedSql, SqlParser, SqlParserLoader } from './statement.js';
import { innerNode } from './syntax-tree.js';
import { longestChain, nestTokens, type Token } from './tokens.js';

// The library gives only tokens and a syntax tree here. Its own lineage needs every table's schema, so we resolve names.
export type SqlLibrary = typeof import('@polyglot-sql/sdk');
type Grammar = Parameters<SqlLibrary['parse']>[1];

const MAX_CHARACTERS = 1_000_000;
// Beyond these the library overflows its stack, or takes quadratic time, before its own guards apply.
const MAX_CHAIN = 4000;
const MAX_QUERIES = 2500;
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

function notTraced(what: string): ParsedSql {
  return unparsed(`The SQL uses ${what}, which is not traced. ${DECLARE}`);
}

/** `linesBefore` are those of the SQL before the text that the library was given. */
function refused(error: string | undefined, dialect: Dialect, linesBefore = 0): ParsedSql {
  if (error?.includes('E_GUARD')) return unparsed(TOO_LARGE);
  // The library's own message quotes the SQL's literals, and its column counts the marks.
  const line = /line (\d+)/.exec(error ?? '')?.[1];
  const place = line ? ` at line ${linesBefore + Number(line)}` : '';
  const grammar = dialect.grammar === 'generic' ? 'generic SQL (its dialect is not known)' : dialect.grammar;
  return unparsed(`The SQL does not parse as ${grammar}${place}. ${DECLARE}`);
}

// The library has no grammar for Db2.
const grammarOf = ({ grammar }: Dialect) => (grammar === 'db2' ? 'generic' : grammar) as Grammar;

/** MySQL runs what stands in `/*!`, and reads `--` without a space as two minus signs. */
const MYSQL_CODE = /^\s*--[^\s-]|\/\*!/;

function hidesCode(tokens: readonly Token[], sql: string): boolean {
  const between = (list: readonly Token[]): string[] =>
    list.flatMap(({ lead, closing, inside }) => [lead, closing ?? '', ...between(inside)]);
  const [opening = '', ...others] = [...between(tokens), sql.slice(tokens.at(-1)?.end)];
  return opening.includes('/*!') || others.some((text) => MYSQL_CODE.test(text));
}

function parseSql(sql: string, dialect: Dialect, library: SqlLibrary): ParsedSql {
  if (sql.length > MAX_CHARACTERS) return unparsed(`The SQL is longer than a million characters. ${SPLIT}`);
  const read = library.tokenize(sql, grammarOf(dialect));
  if (!read.success) return refused(read.error, dialect);
  const tokens = nestTokens(sql, read.tokens ?? []);
  if (!tokens || longestChain(tokens) > MAX_CHAIN) return unparsed(TOO_LARGE);
  if (dialect.grammar === 'mysql' && hidesCode(tokens, sql)) return notTraced('a comment that MySQL reads as code');
  const opened = withOpenBody(sql, tokens);
  if (opened) return parseSql(opened, dialect, library);

  const split = partsOf(tokens, dialect);
  if ('unknown' in split) return notTraced(split.unknown);
  const texts = split.parts.map((part) => ({ ...part, sql, outlines: outlinesOf(sql, part.tokens) }));
  if (Math.max(texts.flatMap(({ outlines }) => outlines).length, texts.length) > MAX_QUERIES)
    return unparsed(TOO_LARGE);
  const script: Written[] = [];
  for (const text of texts) {
    const written = parseStatement(text, dialect, library);
    if ('status' in written) return written;
    script.push(written);
  }
  const result = readScript(script, split.parameters, dialect);
  return 'unknown' in result ? notTraced(result.unknown) : { status: 'parsed', ...result };
}

function parseStatement(text: Omit<Written, 'tree'>, dialect: Dialect, library: SqlLibrary): Written | ParsedSql {
  const { sql, tokens, outlines } = text;
  const [first] = tokens;
  if (first?.word && !FIRST_WORDS.has(first.word)) return notTraced(first.word);
  const marks = new Set(outlines.map(({ markAt }) => markAt));
  const parsed = library.parse(textToParse(tokens, marks), grammarOf(dialect));
  if (!parsed.success) {
    const before = sql.slice(0, (first?.start ?? 0) - (first?.lead.length ?? 0));
    return refused(parsed.error, dialect, before.split('\n').length - 1);
  }
  const [tree, ...others] = asArray(parsed.ast);
  if (others.length > 0) return unparsed(`The SQL's statements cannot be told apart. End each with a semicolon.`);
  const lost = WRITING_NO_VALUES.has(innerNode(tree).kind) ? undefined : uncovered(tree, tokens, outlines);
  return lost ? notTraced(lost) : { ...text, tree };
}
