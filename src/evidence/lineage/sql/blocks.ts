import { statementsOfBatch } from './batches.js';
import { lostAtCommit } from './commits.js';
import type { Dialect } from './dialects.js';
import { choosesSchema, isHarmless } from './harmless.js';
import { plainForm } from './plain-forms.js';
import { leadingMatch, NAME, wordsOf } from './rewording.js';
import { splitAt, type Token } from './tokens.js';
import { assignmentIn, declaration, type Part, setsVariable, variableName } from './variables.js';

const PROCEDURE = `(?:CREATE(?: OR (?:REPLACE|ALTER))?|REPLACE) PROC(?:EDURE)? ${NAME}`;
const ANONYMOUS = 'DO(?: LANGUAGE PLPGSQL)?|EXECUTE IMMEDIATE';
const BLOCK_START = 'BEGIN(?: ATOMIC)?(?! (?:TRAN|TRANSACTION|WORK|ISOLATION|READ)\\b)';
const GLOBAL_VIEW = 'CREATE (?:OR REPLACE )?GLOBAL TEMP(?:ORARY)? VIEW';
/** In these, one DECLARE stands before all of a block's variables. */
const DECLARE_ONCE = ['postgresql', 'redshift', 'oracle', 'snowflake'];

/** Where the SQL is one block or procedure with its body in `$$`: the same text with the body unquoted. */
export function withOpenBody(sql: string, tokens: readonly Token[]): string | undefined {
  const body = tokens.find(({ word, text }) => word === '' && /^\$\w*\$/.test(text));
  if (!body || splitAt(tokens, ';').length > 1 || leadingMatch(tokens, `${PROCEDURE}|${ANONYMOUS}`) === 0)
    return undefined;
  const quote = body.text.indexOf('$', 1) + 1;
  const open = ' '.repeat(quote) + body.text.slice(quote, -quote) + '\n;'.padEnd(quote);
  return sql.slice(0, body.start) + open + sql.slice(body.end);
}

/** What follows the heading of a procedure or block, and the names of its parameters. */
function bodyOf(tokens: readonly Token[]): { body: readonly Token[]; parameters?: string[] } {
  const named = leadingMatch(tokens, PROCEDURE);
  if (named === 0) return { body: tokens.slice(leadingMatch(tokens, `(?:${ANONYMOUS})(?= BEGIN| DECLARE)`)) };
  const opens = ({ word }: Token, at: number) =>
    at >= named && ['AS', 'IS', 'BEGIN'].includes(word) && !/^(@|EXECUTE$)/.test(tokens[at - 1]?.word ?? '');
  const start = tokens.findIndex(opens);
  if (start < 0) return { body: tokens };
  const list = tokens[named]?.word === '(' ? (tokens[named]?.inside ?? []) : [];
  const parameters = splitAt(list, ',').map((one) =>
    variableName(one.find(({ word }) => !/^(IN|OUT|INOUT)$/.test(word))),
  );
  return { body: tokens.slice(tokens[start]?.word === 'BEGIN' ? start : start + 1), parameters };
}

function holdsNumberedParameter(tokens: readonly Token[]): boolean {
  return tokens.some(({ text, inside }) => /^\$\d*$/.test(text) || holdsNumberedParameter(inside));
}

export interface Parts {
  parts: Part[];
  /** A procedure's parameters, which are constants. */
  parameters: string[];
}

/** The statements of a script or plain block that may carry values, or the name of what is not traced in it. */
export function partsOf(all: readonly Token[], dialect: Dialect): Parts | { unknown: string } {
  const { body, parameters } = bodyOf(all);
  const statements = splitAt(body, ';').flatMap((run) => (dialect.grammar === 'tsql' ? statementsOfBatch(run) : [run]));
  const lost = lostAtCommit(statements, dialect);
  if (lost) return { unknown: `the temporary table ${lost} after a commit has emptied it` };
  if (parameters?.length && holdsNumberedParameter(body)) return { unknown: "a procedure's parameter by its number" };
  const declared = new Set(parameters);
  const parts: Part[] = [];
  const declaresOnce = DECLARE_ONCE.includes(dialect.grammar);
  let declaring = dialect.grammar === 'oracle' && parameters !== undefined;
  let blocks = 0;
  let ended = false;
  for (const [at, statement] of statements.entries()) {
    const opening = leadingMatch(statement, BLOCK_START);
    if (opening > 0 && (statement.length > opening || dialect.grammar === 'tsql')) blocks++;
    if (opening > 0) declaring = false;
    const tokens = plainForm(statement.slice(opening), dialect);
    if (blocks > 0 && leadingMatch(tokens, String.raw`END(?! TRANSACTION)(?: \S+)?$`) > 0) {
      ended = --blocks === 0 && parameters !== undefined;
      continue;
    }
    const isLast = blocks === 1 && statements[at + 1]?.[0]?.word === 'END';
    if (tokens.length === 0 || isHarmless(tokens, dialect) || (isLast && /^RETURN( \S+)?$/.test(wordsOf(tokens))))
      continue;
    if (ended) return { unknown: 'a statement after the definition of a procedure' };
    if (choosesSchema(tokens)) {
      if (parts.some(({ sets }) => !sets)) return { unknown: 'a change of schema between statements' };
      continue;
    }
    const declares = ['DECLARE', 'LET'].includes(tokens[0]?.word ?? '');
    if (declares || declaring) {
      declaring ||= declaresOnce && tokens[0]?.word === 'DECLARE';
      const list = tokens.slice(declares ? 1 : 0);
      for (const one of dialect.grammar === 'tsql' ? splitAt(list, ',') : [list]) {
        const part = declaration(one);
        if (!part || declared.has(variableName(one[0]))) return { unknown: 'this form of DECLARE' };
        declared.add(variableName(one[0]));
        parts.push(part);
      }
      continue;
    }
    const part = assignmentIn(tokens, declared, dialect) ?? { tokens };
    if (setsVariable(part.tokens, dialect)) return { unknown: 'a variable that is set in this way' };
    if (/ (OUTPUT|RETURNING) (.* )?INTO /.test(wordsOf(tokens))) return { unknown: 'OUTPUT or RETURNING with INTO' };
    if (leadingMatch(statement, GLOBAL_VIEW) > 0) return { unknown: 'a global temporary view' };
    parts.push(part);
  }
  return { parts, parameters: parameters ?? [] };
}
