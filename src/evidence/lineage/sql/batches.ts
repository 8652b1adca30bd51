import { wordSet } from '../../../base/collections.js';
import { clausesOf, type Token } from './tokens.js';

const STARTS =
  wordSet(`SELECT INSERT UPDATE DELETE MERGE TRUNCATE CREATE ALTER DROP DECLARE SET BEGIN END COMMIT ROLLBACK EXEC EXECUTE IF ELSE
  WHILE RETURN GOTO PRINT GO USE THROW RAISERROR BULK DBCC WAITFOR OPEN DEALLOCATE SAVE RESTORE`);
const VERBS = ['SELECT', 'INSERT', 'UPDATE', 'DELETE', 'MERGE'];

/** Whether a word that can start a statement goes on with the one before it instead. */
function continues(statement: readonly Token[], word: string): boolean {
  const words = statement.map((token) => token.word);
  const verb = words.find((each) => VERBS.includes(each));
  if (verb === 'MERGE' || words[0] === 'GRANT' || words[0] === 'REVOKE') return word !== 'END' && word !== 'GO';
  if (words[0] === 'WITH' && !verb) return true;
  if (word === 'SET') return verb === 'UPDATE' && !words.includes('SET');
  if (word === 'IF') return ['TABLE', 'VIEW', 'INDEX'].includes(words.at(-1) ?? '');
  if (word === 'DROP' || word === 'ALTER') return ['IF', 'ALTER'].includes(words[0] ?? '') || words.at(-1) === 'OR';
  if (word !== 'SELECT') return false;
  const awaitsRows = verb === 'INSERT' && !words.includes('SELECT') && !words.includes('VALUES');
  return (
    awaitsRows ||
    (words[0] === 'CREATE' && words.includes('AS') && !verb) ||
    /^(UNION|ALL|EXCEPT|INTERSECT)$/.test(words.at(-1) ?? '')
  );
}

/** SQL Server needs no semicolon between statements, so they are told apart by their first words. */
export function statementsOfBatch(tokens: readonly Token[]): Token[][] {
  const statements: Token[][] = [];
  for (const clause of clausesOf(tokens, STARTS)) {
    const last = statements.at(-1);
    if (last && continues(last, clause.word)) statements[statements.length - 1] = last.concat(clause.tokens);
    else if (clause.tokens.length > 0) statements.push(clause.tokens);
  }
  return statements;
}
