import { CODES } from './generated/codes.js';

export type Severity = 'high' | 'medium' | 'low';

/** One row of the table in `codes/`. */
export interface CodeTraits {
  severity: Severity;
  /** The BCBS 239 principles that it bears on. */
  principles: readonly number[];
  /** Whether a letter may quote its message. Only a message about the fact, its path or the whole filing is safe. */
  quotable: boolean;
  /** What it means, in one sentence. Null for a code that this release does not know. */
  meaning: string | null;
}

type Table = typeof CODES;

/** The codes of one type, such as all gaps. */
export type CodeOf<Type extends Table[keyof Table]['type']> = {
  [Code in keyof Table]: Table[Code]['type'] extends Type ? Code : never;
}[keyof Table];

/** A later release may have sealed a code that this one lacks. It is taken to be grave, and is never quoted. */
const UNKNOWN: CodeTraits = { severity: 'high', principles: [], quotable: false, meaning: null };

export function traitsOf(code: string): CodeTraits {
  return Object.hasOwn(CODES, code) ? CODES[code as keyof Table] : UNKNOWN;
}
