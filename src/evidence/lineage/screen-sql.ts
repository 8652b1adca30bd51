import { withoutCredentials } from '../../base/credentials.js';

const REMOVED = "'[removed]'";
// Comments, quoted texts and words, so that a keyword or semicolon inside a text is not taken for one.
const TOKEN =
  /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|\$\$[\s\S]*?(?:\$\$|$)|(?:\b[en](?='))?(?:'[^']*(?:'|$))+|"[^"]*(?:"|$)|\d[\w.]*|[a-z_]\w*|[;(),]/gi;
const SECRET = String.raw`[\w.-]{0,80}(?:password|secret|(?:secret|access|master|account|api|private)[._-]?key(?:\.[\w.-]{1,80})?|credentials|key_id|(?:session|sas|auth|access)[._]token)`;
const SECRET_NAME = new RegExp(`^['"\`]?${SECRET}['"\`]?$`, 'i');
const SECRET_IN_TEXT = /(\b(?:password|pwd)\s*=\s*)[^\s'"&;]+/gi;
const SECRET_SETTING = new RegExp(String.raw`(^|;)(\s*set\s+${SECRET}\s*=\s*)[^;\n]*`, 'gim');
const TAKES_KEY = /^(pgp_(sym|pub)_|aes_)?(de|en)crypt(_bytea|_iv|_raw)?$/i;
const WRITES = /^(insert|merge|upsert|create|update)$/;

const isText = (token: string): boolean => /^(?:[en]?'|\$\$)/i.test(token);
const isLiteral = (token: string): boolean => isText(token) || /^\d/.test(token);

/** The rows of a plain INSERT or COPY are data, often customers', and tell nothing about lineage. */
function withoutInsertedRows(sql: string): string {
  let kept = '';
  let copied = 0;
  let inserting = false;
  let cutting = false;
  let previous = '';
  for (const { 0: token, index } of sql.matchAll(TOKEN)) {
    const word = token.toLowerCase();
    // Dialects differ on a backslash before a quote, so where the statement ends cannot be known.
    if (cutting && token.includes("\\'")) break;
    if (word === ';') {
      if (cutting) copied = index;
      inserting = false;
      cutting = false;
    } else if (cutting) continue;
    else if (word === 'stdin' && previous === 'from')
      return `${kept}${sql.slice(copied, index)}${token} /* rows removed */`;
    else if (word === 'select') inserting = false;
    else if (word === 'insert' || word === 'upsert' || (word === 'into' && previous === 'replace'))
      inserting = previous !== 'then';
    else if (word === 'values' && inserting) {
      kept += `${sql.slice(copied, index)}${token} /* rows removed */`;
      copied = sql.length;
      cutting = true;
    }
    previous = word;
  }
  return kept + sql.slice(copied);
}

/** Any other VALUES list of a statement that writes keeps its shape and loses its literals. A model's query keeps them. */
function withoutListedValues(sql: string): string {
  let writing = false;
  // The depth of brackets within a VALUES list, or -1 outside one.
  let depth = -1;
  return sql.replace(TOKEN, (token) => {
    const word = token.toLowerCase();
    if (word === ';') {
      writing = false;
      depth = -1;
    } else if (depth < 0) {
      if (writing && word === 'values') depth = 0;
      writing ||= WRITES.test(word);
    } else if (word === '(' || word === ')') depth += word === '(' ? 1 : -1;
    else if (depth > 0) return isLiteral(token) ? REMOVED : token;
    else if (word !== ',' && word !== 'row' && !/^(--|\/\*)/.test(word)) depth = -1;
    return token;
  });
}

/** A text that follows `PASSWORD`, `secret_key =` or `IDENTIFIED BY`, or is given to a cipher. */
function withoutSecrets(sql: string): string {
  let name = '';
  let before = '';
  let end = 0;
  let inCipher = 0;
  const screened = sql.replace(TOKEN, (token, index: number) => {
    const follows = /^\s*(=>?\s*)?$/.test(sql.slice(end, index));
    const identifies = /^identified by$/i.test(`${before} ${name}`);
    const named =
      follows && SECRET_NAME.test(name) && (isText(token) || (token.startsWith('"') && /^password$/i.test(name)));
    if (token === '(' && (inCipher > 0 || TAKES_KEY.test(name))) inCipher++;
    else if (token === ')' && inCipher > 0) inCipher--;
    before = name;
    name = token.slice(0, 200);
    end = index + token.length;
    if (named || identifies || (inCipher > 0 && isText(token))) return REMOVED;
    return /^['"$/-]/.test(token) ? token.replace(SECRET_IN_TEXT, '$1[removed]') : token;
  });
  return screened.replace(SECRET_SETTING, `$1$2${REMOVED}`);
}

/** A run's SQL as it may be stored, and the kinds of content that were taken out. */
export function screenSql(sql: string): { sql: string; removed: string[] } {
  const rowless = /\b(values|stdin)\b/i.test(sql) ? withoutListedValues(withoutInsertedRows(sql)) : sql;
  const open = withoutCredentials(rowless);
  const clean = /password|pwd|secret|credentials|key|token|identified|crypt|jdbc/i.test(open)
    ? withoutSecrets(open)
    : open;
  return {
    sql: clean,
    removed: [...(rowless === sql ? [] : ['inserted rows']), ...(clean === rowless ? [] : ['credentials'])],
  };
}
