/** A server that answers GET requests with JSON. */
export interface JsonSource {
  /** The server's address without credentials, for messages. */
  readonly address: string;
  /**
   * A 2xx or 4xx reply; `body` is undefined where a 4xx reply holds no JSON. `path` is already percent-encoded.
   * Throws SOURCE_UNAVAILABLE for anything else, once the retries or the deadline are spent.
   */
  get(path: string, query?: Record<string, string | number>): Promise<{ status: number; body: unknown }>;
}
