export type OptionalText = string | false | null | undefined;

/** The texts that have something to say. */
export function present(...texts: OptionalText[]): string[] {
  return texts.filter((text): text is string => Boolean(text));
}

/** The parts that have something to say. */
export function joined(parts: readonly OptionalText[], separator = ', '): string {
  return parts.filter(Boolean).join(separator);
}

/** `not supplied` of `not_supplied`. */
export const words = (code: string): string => code.replaceAll('_', ' ');

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A count or a decimal with its thousands marked, and every digit kept. Any other text is left as it is. */
export function grouped(number: string | number): string {
  const text = String(number);
  const [, sign, whole, fraction = ''] = /^(-?)([1-9]\d{3,59})(\.\d+)?$/.exec(text) ?? [];
  return whole ? sign + whole.replace(/\B(?=(?:\d{3})+$)/g, ',') + fraction : text;
}

/** `1 cell`, `2,500 cells`. */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${grouped(count)} ${count === 1 ? singular : plural}`;
}

/** A list for a message, which says so when it is cut short. */
export function listed(items: readonly string[], most = 5): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${grouped(items.length - most)} more` : shown;
}

/** `qINC=CP0001` for each key, as `--where` takes it. */
export function keyPairs(keys: Record<string, string>): string[] {
  return Object.entries(keys).map(([name, value]) => `${name}=${value}`);
}

export const keysText = (keys: Record<string, string>): string => keyPairs(keys).join(', ');

/** A stored code that this release has no words for. A later release may have written it. */
export const unknownText = (code: string): string => `unknown to this release: ${code}`;

/** The words that a table has for a stored code. */
export function wordsFor(table: Readonly<Record<string, string>>, code: string): string {
  return Object.hasOwn(table, code) ? (table[code] ?? '') : unknownText(code);
}
