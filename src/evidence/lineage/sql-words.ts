// What the words of SQL suggest, where it is not parsed. These only ever raise a doubt.

export const MAY_WRITE =
  /\b(insert|update|merge|delete|truncate|create|drop|alter|copy|into|rename|load|import|refresh|restore|undrop|flashback|call|exec|execute)\b/i;

/** Such a statement changes what a name holds, though it names no rows. */
export const MOVES_ROWS =
  /\b(swap|exchange|switch|rename|refresh|restore|attach|detach|(drop|add|truncate)\s+(if\s+(not\s+)?exists\s+)?partition|set\s+location)\b|\balter\s+table\s+\S+\s+drop\s+(?!constraint|index|primary|foreign)/i;

/** From then on, writing something else may change a table that it names. */
export const DEFINES_LINK =
  /\b(partition\s+of|attach\s+partition|inherits?|create\s+(or\s+\w+\s+)?(\w+\s+)?(trigger|rule|task|pipe|synonym|alias))\b/i;

const NAME = String.raw`([\p{L}\d_$."\x60[\]]+)`;
const named = (before: string): RegExp => new RegExp(before + NAME, 'giu');

const WRITTEN = named(
  String.raw`\b(?:insert|into|update|merge|delete(?:\s+from)?|truncate|copy|table|view|to|swap\s+with)\s+(?:(?:table|into|overwrite|only|if|not|exists)\s+)*`,
);
const NOT_ONLY_READ = named(String.raw`(?<![\p{L}\d_$."\x60[\]])(?<!\b(?:from|join|using)\s{1,40})`);
const ALIASED = new RegExp(String.raw`(?:\b(?:from|join)|,)\s+${NAME}\s+(?:as\s+)?(\w+)`, 'giu');
const ANY = named('');
const ROUTINE = named(String.raw`\bcreate\s+(?:or\s+\w+\s+)?(?:procedure|proc|function|macro)\s+`);
const CONTAINER = named(String.raw`\b(?:schema|database|rename\s+to|swap\s+with)\s+(?:if\s+(?:not\s+)?exists\s+)?`);
const MOVES_CONTAINER =
  /\b(schema|database)\s[^;]{1,300}?\b(rename\s+to|swap\s+with|clone)\b|\b(undrop|restore)\s+(schema|database)\b/i;

const plain = (name: string): string => name.replace(/["`[\]]/g, '').toLowerCase();
const isQualified = (name: string): boolean => name.includes('.');

function namesAt(pattern: RegExp, query: string): string[] {
  return [...query.matchAll(pattern)].map(([, name = '']) => plain(name));
}

/** The names that follow a word that writes. An UPDATE or a DELETE by alias names its table later. */
export function namesPerhapsWritten(query: string): string[] {
  const written = namesAt(WRITTEN, query);
  const aliased = [...query.matchAll(ALIASED)].filter(([, , alias = '']) => written.includes(alias.toLowerCase()));
  return [...written, ...aliased.map(([, name = '']) => plain(name))];
}

/** The qualified names that are not plainly read. */
export function namesNotRead(query: string): string[] {
  return namesAt(NOT_ONLY_READ, query).filter(isQualified);
}

export function namesIn(query: string): string[] {
  return namesAt(ANY, query);
}

/** The procedures and functions that it defines, without their schemas. */
export function routinesDefinedBy(query: string): string[] {
  return namesAt(ROUTINE, query).flatMap((name) => name.split('.').slice(-1));
}

/** The schemas and databases that it renames, swaps, clones or restores. */
export function containersMovedBy(query: string): string[] {
  return MOVES_CONTAINER.test(query) ? namesAt(CONTAINER, query) : [];
}
