/** What stands in a stored file where a value was taken out. */
export const REMOVED = '[removed]';
/** How a file's record of removals names what `withoutCredentials` took out. */
export const CREDENTIALS = 'credentials in URLs';

const USER_INFO = /(\b[a-z][a-z0-9+.-]{0,30}:\/\/)[^\s/?#'"@:]{0,200}:[^\s/'"]{0,500}@/gi;
const TOKEN_AS_USER = /(\b(?:https?|git\+https?):\/\/)[^\s/?#'"@:]{1,500}@/gi;
const SECRET_NAME = String.raw`[\w.-]{0,40}(?:password|passwd|pwd|secret|token|signature|credentials?|api[_-]?key|access[_-]?key(?:[_-]?id)?|account[_-]?key)|sig`;
// A value also ends where the XML element or the escaped JSON string around it does.
const VALUE = String.raw`(?:[^\s&;'"<\\]|<(?!/)|\\(?!")){1,10000}`;
const PARAMETER = new RegExp(`([?&;](?:${SECRET_NAME})=)${VALUE}`, 'gi');
const LIBPQ_PASSWORD = new RegExp(String.raw`(\b(?:host|port|dbname|user)=\S{1,200} {1,9}password=)${VALUE}`, 'gi');
const ORACLE_LOGIN = /(jdbc:oracle:\w{1,9}:)[^\s/@'"]{1,200}\/[^\s@'"]{1,500}@/gi;

/** The text with the passwords, tokens and signatures in its URLs and connection strings removed. */
export function withoutCredentials(text: string): string {
  if (!text.includes('@') && !text.includes('=')) return text;
  return text
    .replace(USER_INFO, '$1')
    .replace(TOKEN_AS_USER, '$1')
    .replace(ORACLE_LOGIN, '$1@')
    .replace(PARAMETER, `$1${REMOVED}`)
    .replace(LIBPQ_PASSWORD, `$1${REMOVED}`);
}
