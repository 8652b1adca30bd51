import { REMOVED } from '../../../base/credentials.js';
import type { Dialect } from './dialects.js';
import { leadingMatch, NAME, reworded, wordsOf } from './rewording.js';
import { madeToken, type Token } from './tokens.js';

// The parser refuses or misreads the forms in this file. Each is put into a form with the same lineage.

/** A pattern, and the words that stand in for it. */
type Rule = [pattern: string, words?: string];

const TABLE_KIND = '(?:GLOBAL|LOCAL|PRIVATE|MULTISET|SET|UNLOGGED|TRANSIENT)';
const CREATE_TABLE = `CREATE (?:OR REPLACE )?(?:TEMP(?:ORARY)? )?TABLE (?:IF NOT EXISTS )?${NAME}`;

const EVERYWHERE: Rule[] = [
  ['^DECLARE GLOBAL TEMPORARY', 'CREATE TEMPORARY'],
  [`(?<=^CREATE (?:OR REPLACE )?(?:VOLATILE )?)${TABLE_KIND}(?: ${TABLE_KIND})*(?= TABLE| TEMP| VOLATILE)`],
  ['(?<=^CREATE (?:OR REPLACE )?)VOLATILE(?= TABLE)', 'TEMPORARY'],
  ['WITH DATA$'],
];

const BY_DIALECT: Record<string, Rule[]> = {
  bigquery: [['^INSERT(?! INTO)', 'INSERT INTO']],
  tsql: [['^INSERT(?! INTO| TOP)', 'INSERT INTO']],
  db2: [['WITH (?:UR|CS|RS|RR)$'], ['FOR (?:READ|FETCH) ONLY$'], ['DEFINITION ONLY', 'WITH NO DATA']],
  teradata: [
    [`LOCK(?:ING)? (?:ROW|(?:TABLE |VIEW )?${NAME}) (?:FOR|IN) (?:ACCESS|READ|WRITE)(?: MODE)?`],
    [`(?<=^DELETE (?:FROM )?${NAME} )ALL$`],
  ],
  postgresql: [['(?<=(?:UNION|UNION ALL|EXCEPT|INTERSECT) )TABLE', 'SELECT * FROM']],
};

const STORAGE_OPTIONS = [
  'ON COMMIT (?:DROP|PRESERVE ROWS|PRESERVE DEFINITION)',
  String.raw`NOLOGGING|LOGGING|(?:NO)?COMPRESS|(?:NO)?PARALLEL(?: \d+)?|PCTFREE \d+|TABLESPACE \S+`,
  'NOT LOGGED(?: INITIALLY)?|WITH REPLACE|WITH DATA(?: AND STATISTICS)?',
  String.raw`NO PRIMARY INDEX|(?:UNIQUE )?PRIMARY INDEX (?:\w+ )?\(`,
  ', (?:NO )?(?:FALLBACK|LOG|(?:BEFORE |AFTER )?JOURNAL)|, CHECKSUM = DEFAULT|, DEFAULT MERGEBLOCKRATIO',
  String.raw`DISTSTYLE \w+|DISTKEY \(|(?:COMPOUND |INTERLEAVED )?SORTKEY \(|DISTRIBUTED (?:BY \(|RANDOMLY)`,
].join('|');

/** The options stand after the table's name, and before its query or after the query's brackets. */
function withoutStorageOptions(tokens: Token[]): Token[] {
  const start = leadingMatch(tokens, CREATE_TABLE);
  if (start === 0) return tokens;
  const as = tokens.findIndex(({ word }) => word === 'AS');
  const isBracketed = leadingMatch(tokens.slice(as), String.raw`AS \( (?:WITH|ON|PRIMARY|UNIQUE|NO|DISTRIBUTED)`) > 0;
  const end = as < 0 || isBracketed ? tokens.length : as;
  return [...tokens.slice(0, start), ...reworded(tokens.slice(start, end), STORAGE_OPTIONS), ...tokens.slice(end)];
}

/** SQL Server's way to say DROP TABLE IF EXISTS. Screening may have withheld the name that is tested. */
function withoutExistenceTest(tokens: Token[]): Token[] {
  if (leadingMatch(tokens, String.raw`IF OBJECT_ID \( IS NOT NULL DROP TABLE ${NAME}$`) === 0) return tokens;
  const tested = tokens[2]?.inside[0];
  const lastName = (token: Token | undefined) => /[#\w]+(?=\W*$)/.exec(token?.text.toLowerCase() ?? '')?.[0];
  return tested?.text.includes(REMOVED) || lastName(tested) === lastName(tokens.at(-1)) ? tokens.slice(6) : tokens;
}

/** `SET (a, b) = …` is parsed as if it set one column. The names stay in the token. */
function withColumnListsAsNames(tokens: Token[]): Token[] {
  const set = tokens.findIndex(({ word }) => word === 'SET');
  const end = tokens.findIndex(({ word }, at) => at > set && (word === 'WHERE' || word === 'FROM'));
  return tokens.map((token, at) => {
    const inSet = set > 0 && at > set && (end < 0 || at < end);
    const isList = inSet && /^(SET|,) \( =$/.test(wordsOf(tokens.slice(at - 1, at + 2)));
    return isList ? { ...token, text: ' columns__ ', closing: undefined } : token;
  });
}

const TERADATA_ATTRIBUTE = /^(?:(?:FORMAT|TITLE) '|(?:DECIMAL|NUMERIC|CHAR|VARCHAR) \(|INTEGER|BIGINT|SMALLINT|FLOAT)$/;

/** These apply inside brackets too. */
const IN_EXPRESSIONS: Record<string, Rule[]> = {
  // A cast with a default has two operands, as a concatenation does.
  oracle: [
    [String.raw`(?<= AS \w+(?: \()? DEFAULT .+ )ON CONVERSION ERROR$`, 'AS NUMBER'],
    [String.raw`AS \w+(?: \()? DEFAULT(?= .+ AS NUMBER$)`, '||'],
  ],
  db2: [
    ['CURRENT (?:DATE|TIME|TIMESTAMP)', 'CURRENT_DATE'],
    [String.raw`CONCAT(?! \()`, '||'],
    [String.raw`(?<=(?:,|JOIN) )TABLE(?= \()`, 'LATERAL'],
  ],
};

function withPlainExpressions(given: readonly Token[], dialect: Dialect): Token[] {
  let tokens = given;
  for (const [pattern, words] of IN_EXPRESSIONS[dialect.grammar] ?? []) tokens = reworded(tokens, pattern, words);
  return tokens.flatMap((token) => {
    const { word, inside } = token;
    // Teradata writes a cast as `amount (DECIMAL(18,2))`.
    if (dialect.grammar === 'teradata' && word === '(' && TERADATA_ATTRIBUTE.test(wordsOf(inside))) return [];
    return inside.length > 0 ? { ...token, inside: withPlainExpressions(inside, dialect) } : token;
  });
}

/** SQL Server's `SET a *= b` is `SET a = a * b`. */
function withoutCompoundAssignments(tokens: Token[]): Token[] {
  if (!tokens.some(({ word }) => word === 'UPDATE' || word === 'MERGE')) return tokens;
  const startsAt = (at: number) => at >= 0 && /^(SET|,) [^@]\S* [-+*/%] =$/.test(wordsOf(tokens.slice(at, at + 4)));
  return tokens.flatMap((token, at) => {
    if (startsAt(at - 1)) return [token, madeToken('=', token.start), token];
    return startsAt(at - 3) ? [] : token;
  });
}

/** A table variable of SQL Server is a temporary table. */
function withTableVariable(tokens: Token[]): Token[] {
  const length = leadingMatch(tokens, String.raw`DECLARE @\S+ (?:AS )?TABLE(?= \($)`);
  if (length === 0) return tokens;
  const create = ['CREATE', 'TEMPORARY', 'TABLE'].map((word) => madeToken(word, tokens[0]?.start ?? 0));
  return [...create, ...tokens.slice(1, 2), ...tokens.slice(length)];
}

export function plainForm(statement: Token[], dialect: Dialect): Token[] {
  let tokens = withPlainExpressions(statement, dialect);
  for (const [pattern, words] of [...(BY_DIALECT[dialect.grammar] ?? []), ...EVERYWHERE])
    tokens = reworded(tokens, pattern, words);
  if (dialect.grammar === 'tsql') tokens = withoutCompoundAssignments(withTableVariable(withoutExistenceTest(tokens)));
  return withColumnListsAsNames(withoutStorageOptions(tokens));
}
