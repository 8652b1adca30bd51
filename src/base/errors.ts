interface Handling {
  exit: 1 | 2 | 3;
  http: number;
  retry: boolean;
}

const NO: Handling = { exit: 1, http: 404, retry: false };
const DAMAGED: Handling = { exit: 1, http: 409, retry: false };
const BAD_INPUT: Handling = { exit: 2, http: 400, retry: false };
const UNAVAILABLE: Handling = { exit: 3, http: 503, retry: true };

/** Every failure's exit status, HTTP status and whether trying again can help. */
export const ERROR_HANDLING = {
  CELL_NOT_FILED: NO,
  NOT_RECOMPUTABLE: NO,
  BUNDLE_ALTERED: DAMAGED,
  BUNDLE_UNTRUSTED: DAMAGED,
  ARCHIVE_DAMAGED: DAMAGED,
  USAGE: BAD_INPUT,
  SETTING_INVALID: BAD_INPUT,
  KEY_INVALID: BAD_INPUT,
  REQUEST_INVALID: BAD_INPUT,
  FILING_UNREADABLE: BAD_INPUT,
  FILING_UNIDENTIFIED: BAD_INPUT,
  INPUT_UNREADABLE: BAD_INPUT,
  LIMIT_EXCEEDED: { ...BAD_INPUT, http: 413 },
  QUERY_AMBIGUOUS: BAD_INPUT,
  SUBMISSION_ID_REUSED: { ...BAD_INPUT, http: 409 },
  BUNDLE_NOT_FOUND: { ...BAD_INPUT, http: 404 },
  BUNDLE_UNREADABLE: BAD_INPUT,
  FORMAT_TOO_NEW: BAD_INPUT,
  SOURCE_UNAVAILABLE: UNAVAILABLE,
  STORAGE_UNAVAILABLE: UNAVAILABLE,
  SIGNING_UNAVAILABLE: UNAVAILABLE,
  TIMESTAMP_UNAVAILABLE: UNAVAILABLE,
  INTERNAL: { exit: 3, http: 500, retry: false },
} as const satisfies Record<string, Handling>;

export type ErrorCode = keyof typeof ERROR_HANDLING;

/** A failure with a stable code. The message names the file, the place and the fix. */
export class EvidenceError extends Error {
  override readonly name = 'EvidenceError';
  readonly code: ErrorCode;
  /** What the caller could have meant, where a query matched several things or none. */
  readonly candidates: readonly string[];

  constructor(code: ErrorCode, message: string, options: { cause?: unknown; candidates?: readonly string[] } = {}) {
    super(message, { cause: options.cause });
    this.code = code;
    this.candidates = options.candidates ?? [];
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a Node system error, such as `ENOENT`. */
export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
