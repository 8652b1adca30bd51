import type { Dialect } from './dialects.js';
import { leadingMatch, NAME, wordsOf } from './rewording.js';
import type { Token } from './tokens.js';

const TEMPORARY = `(?:CREATE|DECLARE)(?: \\w+){0,2} (?:TEMP|TEMPORARY|VOLATILE)(?: \\w+)? TABLE (?:IF NOT EXISTS )?${NAME}`;
const COMMIT = '(?:COMMIT|END|ET)(?: TRANSACTION| WORK)?$';
const DEFINITION = 'CREATE|ALTER|DROP|TRUNCATE|GRANT';
/** In these, a commit empties a temporary table unless its definition says otherwise. */
const EMPTY_BY_DEFAULT = ['oracle', 'db2', 'teradata'];

const plainName = ({ text }: Token): string => text.replaceAll('"', '').toLowerCase();

function names(tokens: readonly Token[], name: string): boolean {
  return tokens.some((token) => plainName(token) === name || names(token.inside, name));
}

/** The name of the temporary table that a statement defines, if its rows last only until a commit. */
function shortLived(statement: readonly Token[], { grammar }: Dialect): string | undefined {
  const name = statement[leadingMatch(statement, TEMPORARY) - 1];
  if (!name) return undefined;
  const said = /ON COMMIT (\w+)/.exec(wordsOf(statement))?.[1];
  return (said ? said !== 'PRESERVE' : EMPTY_BY_DEFAULT.includes(grammar)) ? plainName(name) : undefined;
}

/** Teradata commits after each statement, and Oracle around each definition. */
function commitsItself(statement: readonly Token[], { grammar }: Dialect): boolean {
  return grammar === 'teradata' || (grammar === 'oracle' && leadingMatch(statement, DEFINITION) > 0);
}

/** A temporary table that the script uses after a commit has taken its rows. */
export function lostAtCommit(statements: readonly Token[][], dialect: Dialect): string | undefined {
  for (const [at, definition] of statements.entries()) {
    const name = shortLived(definition, dialect);
    if (!name) continue;
    let filled = definition.some(({ word }) => word === 'AS');
    let lost = filled && commitsItself(definition, dialect);
    for (const statement of statements.slice(at + 1)) {
      lost ||= filled && (leadingMatch(statement, COMMIT) > 0 || commitsItself(statement, dialect));
      const uses = statement[0]?.word !== 'DROP' && names(statement, name);
      if (uses && lost) return name;
      filled ||= uses;
    }
  }
  return undefined;
}
