/** Stands in an answer for a text that exists and may not be disclosed. Null still means that there is none. */
export const WITHHELD = '[withheld]';
