import { EngineFailure } from '../base/recompute-ports.js';

const OWN = /^Invalid Input Error: Not recomputable: ([a-zA-Z\d_ ]+)\.$/m;

const CAUSES: [RegExp, string][] = [
  [/^Out of Memory|max_temp_directory_size/, 'it needs more memory or disk than its limits allow'],
  [/^Invalid Input Error: Division by zero/, 'a number is divided by zero'],
  [/^Invalid Input Error: More than one row/, 'a subquery gives several rows'],
  [/^Out of Range/, 'a number has more than the 38 digits that DuckDB can hold'],
  [/^Invalid Input Error: .*CSV/, 'it is not plain CSV, perhaps because its lines end in different ways'],
  [/^Conversion/, 'a value does not fit its type'],
];

/** Why a statement failed, in words that may be sealed. DuckDB's own message may quote a row. */
export function causeOf(error: unknown): string {
  if (!(error instanceof EngineFailure) || error.hasEnded) throw error;
  const { message } = error;
  const line = /^[\w ]+: CSV Error on Line: (\d+)/.exec(message)?.[1];
  if (line) return `line ${line} is not CSV in UTF-8 with as many fields as the header`;
  const own = OWN.exec(message.split('\n')[0] ?? '')?.[1];
  const known = own ?? CAUSES.find(([pattern]) => pattern.test(message))?.[1];
  return known ?? `DuckDB refused it (${/^[A-Za-z ]{1,30} Error/.exec(message)?.[0] ?? 'Error'})`;
}
