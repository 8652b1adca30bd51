import type { AccessGrant } from '../../format/generated/types.js';

export interface Person {
  subject: string;
  /** For people to read. Access never depends on it. */
  name: string;
  /** Only those that a grant names, which keeps the session cookie small. */
  groups: string[];
  /** The provider left the groups out of the token, since there are too many. */
  groupsLeftOut?: true;
}

/** What a browser must bring back from the provider. */
export interface SignInChecks {
  state: string;
  nonce: string;
  verifier: string;
}

export interface SignInProvider {
  /** With `afresh`, the provider asks for an account even if it knows the person. */
  begin(afresh?: boolean): Promise<{ url: string; checks: SignInChecks }>;
  finish(query: URLSearchParams, checks: SignInChecks): Promise<Person>;
  /** Where a browser ends its session at the provider. */
  signOutUrl(): Promise<string>;
}

/** How people prove who they are, and what each may see. */
export interface Gate {
  grants: readonly AccessGrant[];
  /** The address that people open. Without one, links name the host that was asked. */
  origin?: string;
  /** Throws TOKEN_INVALID unless the token is good. */
  holderOf(token: string): Promise<Person>;
  /** Without one, browsers sign in with a token too. */
  provider?: SignInProvider;
}
