import { withoutCredentials } from '../model/credentials.js';

// Comments, quoted texts and words, so that a keyword or semicolon inside a text is not taken for one.
const TOKEN = /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|(?:'[^']*(?:'|$))+|"[^"]*(?:"|$)|[A-Za-z_]\w*|;/g;
const SECRET_NAME =
  /^['"]?[\w.-]*(password|secret|secret_key|credentials|access_key|key_id|(session|sas|auth|access)_token)['"]?$/i;
const CONNECTION_PASSWORD = /(\bpassword=)[^\s'"&;]+/gi;

/** The rows of `INSERT … VALUES` are data, often customers', and tell nothing about lineage. */
function withoutInsertedRows(sql: string): string {
  let [kept, copied, inserting, cutting, previous] = ['', 0, false, false, ''];
  for (const { 0: token, index } of sql.matchAll(TOKEN)) {
    const word = token.toLowerCase();
    if (word === ';') {
      if (cutting) copied = index;
      [inserting, cutting] = [false, false];
    } else if (cutting) continue;
    else if (word === 'select') inserting = false;
    else if (word === 'insert') inserting = previous !== 'then';
    else if (word === 'values' && inserting) {
      kept += `${sql.slice(copied, index)}${token} /* rows removed */`;
      [copied, cutting] = [sql.length, true];
    }
    previous = word;
  }
  return kept + sql.slice(copied);
}

/** A text that follows `PASSWORD`, `secret_key =` and the like. */
function withoutSecrets(sql: string): string {
  let [name, end] = ['', 0];
  return sql.replace(TOKEN, (token, index: number) => {
    const isSecret = token.startsWith("'") && SECRET_NAME.test(name) && /^\s*(=>?\s*)?$/.test(sql.slice(end, index));
    [name, end] = [token.slice(0, 100), index + token.length];
    return isSecret ? "'[removed]'" : token.replace(CONNECTION_PASSWORD, '$1[removed]');
  });
}

/** A run's SQL as it may be stored, and the kinds of content that were taken out. */
export function screenSql(sql: string): { sql: string; removed: string[] } {
  const rowless = /\binsert\b/i.test(sql) ? withoutInsertedRows(sql) : sql;
  const open = withoutCredentials(rowless);
  const clean = /password|secret|credentials|key|token/i.test(open) ? withoutSecrets(open) : open;
  return {
    sql: clean,
    removed: [...(rowless === sql ? [] : ['inserted rows']), ...(clean === rowless ? [] : ['credentials'])],
  };
}
