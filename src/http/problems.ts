import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { ERROR_HANDLING, EvidenceError } from '../base/errors.js';

/** The failures that only HTTP has. They never reach the command line, so they have no exit status. */
const REFUSALS = {
  NOT_SIGNED_IN: 401,
  TOKEN_INVALID: 401,
  SIGN_IN_FAILED: 401,
  ACCESS_DENIED: 403,
  LINK_INVALID: 403,
  HOST_REFUSED: 403,
  ROUTE_NOT_FOUND: 404,
} as const;

export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly code: keyof typeof REFUSALS;

  constructor(code: keyof typeof REFUSALS, message: string, cause?: unknown) {
    super(message, { cause });
    this.code = code;
  }
}

export interface HttpProblem {
  status: ContentfulStatusCode;
  code: string;
  message: string;
  candidates: readonly string[];
}

/** What the caller is told. The causes of the server's own faults name its paths and hosts, and go only to the log. */
export function problemOf(error: unknown): HttpProblem {
  if (error instanceof Refusal)
    return { status: REFUSALS[error.code], code: error.code, message: error.message, candidates: [] };
  const known = error instanceof EvidenceError ? error : new EvidenceError('INTERNAL', '');
  const { code, message, candidates } = known;
  const { http, retry } = ERROR_HANDLING[code];
  const status = (code === 'SETTING_INVALID' ? 500 : http) as ContentfulStatusCode;
  if (status < 500) return { status, code, message, candidates };
  const advice = retry
    ? `The ${code === 'STORAGE_UNAVAILABLE' ? 'archive' : 'sign-in provider'} cannot be reached. Try again in a minute.`
    : 'The server has a fault. Give its operator the request id.';
  return { status, code, message: advice, candidates: [] };
}
