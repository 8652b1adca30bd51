import type { Dialect } from './dialects.js';
import { leadingMatch, wordsOf } from './rewording.js';
import { clausesOf, holdsWord, madeToken, splitAt, type Token } from './tokens.js';

/** One statement of a script. One that gives values to variables is a SELECT of those values. */
export interface Part {
  tokens: Token[];
  /** The variables that take its columns, in order and in lower case. */
  sets?: string[];
  /** They keep their values where it finds no row. */
  mayKeep?: boolean;
}

const INTO_WORDS = new Set(['INTO', 'FROM']);

export const variableName = (token: Token | undefined): string => token?.word.toLowerCase() ?? '';

function assignment(name: string, value: Token[]): Part {
  return { tokens: [madeToken('SELECT', value[0]?.start ?? 0), ...value], sets: [name] };
}

/** `name type`, with or without a first value. Undefined for a cursor, a record or anything else. */
export function declaration(tokens: Token[]): Part | undefined {
  const [name] = tokens;
  const sign = tokens.findIndex(({ word }) => ['=', ':=', 'DEFAULT'].includes(word));
  const type = wordsOf(sign < 0 ? tokens.slice(1) : tokens.slice(1, sign));
  const isValue = /^(?:(?:CONSTANT|AS) )?(?:DOUBLE PRECISION|\w+(?: \()?|\S+(?: \. \S+)+ % TYPE)?(?: NOT NULL)?$/.test(
    type,
  );
  if (!name?.word || !isValue || /CURSOR|RECORD|RESULTSET|TABLE|EXCEPTION/.test(type)) return undefined;
  return assignment(variableName(name), sign < 0 ? [madeToken('NULL', name.start)] : tokens.slice(sign + 1));
}

/** `SELECT a, b INTO x, y FROM …`, where x and y are variables. */
function selectInto(tokens: Token[], isVariable: (name: string) => boolean): Part | undefined {
  const into = clausesOf(tokens, INTO_WORDS).find(({ word }) => word === 'INTO');
  if (!into || !['SELECT', 'WITH'].includes(tokens[0]?.word ?? '')) return undefined;
  const targets = into.tokens.slice(1).filter(({ word }) => word !== 'STRICT' && word !== ':');
  const sets = splitAt(targets, ',').map((target) => (target.length === 1 ? variableName(target[0]) : ''));
  if (!sets.every(isVariable)) return undefined;
  return { tokens: tokens.filter((token) => !into.tokens.includes(token)), sets };
}

/** SQL Server's `SELECT @x = a, @y = b FROM …`. */
function selectAssigning(tokens: Token[]): Part | undefined {
  const start = leadingMatch(tokens, String.raw`SELECT(?: TOP \S+)?(?= @\S+ =)`);
  if (start === 0) return undefined;
  const names = tokens.filter(
    ({ word }, at) =>
      word.startsWith('@') && tokens[at + 1]?.word === '=' && (at === start || tokens[at - 1]?.word === ','),
  );
  const kept = tokens.filter((token, at) => !names.includes(token) && !names.some((name) => name === tokens[at - 1]));
  // One assignment may or may not see another of the same SELECT.
  const words = names.map(({ word }) => word);
  return names.length > 1 && holdsWord(kept, words) ? undefined : { tokens: kept, sets: names.map(variableName) };
}

/** The statement as an assignment to variables, if it is one. */
export function assignmentIn(tokens: Token[], declared: ReadonlySet<string>, { grammar }: Dialect): Part | undefined {
  const isVariable = (name: string) => declared.has(name) || name.startsWith('@');
  const [first, second] = tokens.map(variableName);
  if (second === ':=' && declared.has(first ?? '')) return assignment(first ?? '', tokens.slice(2));
  if (second && second !== '(' && leadingMatch(tokens, String.raw`SET \S+ :?=`) > 0) {
    // Snowflake's SET makes a variable of the session, which is read as `$name`.
    if (grammar === 'snowflake') return assignment(`$${second}`, tokens.slice(3));
    return isVariable(second) ? assignment(second, tokens.slice(3)) : undefined;
  }
  const selected = grammar === 'tsql' ? selectAssigning(tokens) : selectInto(tokens, isVariable);
  return selected && { ...selected, mayKeep: ['tsql', 'mysql', 'db2'].includes(grammar) };
}

/** Whether the statement still gives a value to a variable, in a form that is not followed. */
export function setsVariable(tokens: readonly Token[], dialect: Dialect): boolean {
  const sign = dialect.grammar === 'tsql' ? '(?:[-+*/] ?)?=' : ':=';
  const assigns = new RegExp(String.raw`(?:SELECT|DISTINCT|TOP \S+|SET|,) @ ?\S+ ${sign}|@ ?\S+ :=`);
  return (
    assigns.test(wordsOf(tokens)) || tokens.some(({ inside }) => inside.length > 2 && setsVariable(inside, dialect))
  );
}
