/** What a cell's text means, or why that cannot be said. `cause` follows the value in a sentence and ends with the fix. */
export type Reading<T> = { value: T } | { cause: string };
