import { withoutCredentials } from '../model/credentials.js';

// Comments, quoted texts and words, so that a keyword or semicolon inside a text is not taken for one.
const TOKEN = /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'[^']*(?:'|$)|"[^"]*(?:"|$)|[A-Za-z_]\w*|;/g;
const SECRET =
  /(\b\w{0,30}(?:password|secret|credentials|access_key|key_id|token)\w{0,20}['"]?\s*(?:=>?\s*)?)'[^']*'/gi;
const CONNECTION_PASSWORD = /(\bpassword=)[^\s'"&;]+/gi;

/** The rows of `INSERT … VALUES` are data, often customers', and tell nothing about lineage. */
function withoutInsertedRows(sql: string): string {
  let [kept, copied, inserting, cutting] = ['', 0, false, false];
  for (const { 0: token, index } of sql.matchAll(TOKEN)) {
    const word = token.toLowerCase();
    if (word === ';') {
      if (cutting) copied = index;
      [inserting, cutting] = [false, false];
    } else if (cutting) continue;
    else if (word === 'merge' || word === 'select') inserting = false;
    else if (word === 'insert') inserting = !/\bthen\s*$/i.test(sql.slice(Math.max(index - 40, 0), index));
    else if (word === 'values' && inserting) {
      kept += `${sql.slice(copied, index)}${token} /* rows removed */`;
      [copied, cutting] = [sql.length, true];
    }
  }
  return kept + sql.slice(copied);
}

/** A run's SQL as it may be stored, and the kinds of content that were taken out. */
export function screenSql(sql: string): { sql: string; removed: string[] } {
  const rowless = /\binsert\b/i.test(sql) ? withoutInsertedRows(sql) : sql;
  const clean = withoutCredentials(rowless)
    .replace(SECRET, "$1'[removed]'")
    .replace(CONNECTION_PASSWORD, '$1[removed]');
  return {
    sql: clean,
    removed: [...(rowless === sql ? [] : ['inserted rows']), ...(clean === rowless ? [] : ['credentials'])],
  };
}
