import { createRemoteJWKSet, errors, type JWTVerifyGetKey, jwtVerify } from 'jose';
import * as oidc from 'openid-client';
import { distinct } from '../../base/collections.js';
import { EvidenceError, messageOf } from '../../base/errors.js';
import { asObject, asText, type JsonObject } from '../../base/json.js';
import type { AccessSettings } from '../../format/generated/types.js';
import { Refusal } from '../problems.js';
import type { Gate, Person, SignInProvider } from './gate.js';

const ALGORITHMS = ['RS256', 'RS384', 'RS512', 'PS256', 'PS384', 'PS512', 'ES256', 'ES384', 'ES512', 'EdDSA'];
const CLOCK_DRIFT_SECONDS = 30;
const TIMEOUT_SECONDS = 10;
const NAME_LENGTH = 200;
const NOT_OURS = 'The token has expired, or was not issued for this service.';

interface Discovered {
  client: oidc.Configuration;
  keys: JWTVerifyGetKey;
}

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/.test(host);
}

function secureUrl(text: string | undefined, subject: string): URL {
  const url = text && URL.canParse(text) ? new URL(text) : undefined;
  if (url && (url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url.hostname)))) return url;
  throw new EvidenceError('SETTING_INVALID', `${subject} must be an https:// address, or http:// on loopback.`);
}

function checkedOrigin({ issuer, public_url, grants }: AccessSettings): string {
  secureUrl(issuer, 'access.issuer');
  const unclear = grants.findIndex(({ subject, group }) => (subject === undefined) === (group === undefined));
  if (unclear >= 0)
    throw new EvidenceError('SETTING_INVALID', `access.grants[${unclear}] must name either a subject or a group.`);
  const { origin, href } = secureUrl(public_url, 'access.public_url');
  if (href === `${origin}/`) return origin;
  throw new EvidenceError('SETTING_INVALID', 'access.public_url must have no path. Give the portal a host of its own.');
}

function unavailable(issuer: string, cause: unknown): EvidenceError {
  return new EvidenceError('SOURCE_UNAVAILABLE', `The provider ${issuer} failed: ${messageOf(cause)}.`, { cause });
}

async function discover(access: AccessSettings, secret: string | undefined): Promise<Discovered> {
  const { issuer, client_id, client_auth } = access;
  // A provider lists the methods that it knows, not the one that this client is registered with.
  const method = client_auth === 'post' ? oidc.ClientSecretPost : oidc.ClientSecretBasic;
  const authenticate = secret ? method(secret) : oidc.None();
  const execute = [
    oidc.enableNonRepudiationChecks,
    ...(issuer.startsWith('http:') ? [oidc.allowInsecureRequests] : []),
  ];
  const options = { execute, timeout: TIMEOUT_SECONDS };
  const client = await oidc.discovery(new URL(issuer), client_id, undefined, authenticate, options);
  const published = createRemoteJWKSet(secureUrl(client.serverMetadata().jwks_uri, 'Its jwks_uri'));
  const keys: JWTVerifyGetKey = (header, token) =>
    published(header, token).catch((cause: unknown) => {
      const ofToken = cause instanceof errors.JWKSNoMatchingKey || cause instanceof errors.JWKSMultipleMatchingKeys;
      throw ofToken ? cause : unavailable(issuer, cause);
    });
  return { client, keys };
}

function personOf(claims: JsonObject, { groups_claim = 'groups', grants }: AccessSettings): Person {
  const subject = asText(claims.sub);
  if (!subject) throw new Refusal('TOKEN_INVALID', 'The token names no subject.');
  const claimed: unknown[] = [claims[groups_claim]].flat();
  const name = asText(claims.email) ?? asText(claims.preferred_username) ?? asText(claims.name) ?? subject;
  const groups = grants.flatMap(({ group }) => (group !== undefined && claimed.includes(group) ? [group] : []));
  // Entra ID marks an overage in one of these two ways.
  const leftOut = groups_claim in asObject(claims._claim_names) || (groups_claim === 'groups' && claims.hasgroups);
  const person = { subject, name: name.slice(0, NAME_LENGTH), groups: distinct(groups) };
  return leftOut ? { ...person, groupsLeftOut: true } : person;
}

/** Cognito's access tokens have no `aud`, and name their client instead. */
function isMeantFor(audience: string, { aud, client_id, token_use }: JsonObject): boolean {
  if (aud !== undefined) return [aud].flat().includes(audience);
  return token_use === 'access' && client_id === audience;
}

function codeFlow(access: AccessSettings, callback: string, discovered: () => Promise<Discovered>): SignInProvider {
  return {
    async begin(afresh) {
      const checks = { state: oidc.randomState(), nonce: oidc.randomNonce(), verifier: oidc.randomPKCECodeVerifier() };
      const url = oidc.buildAuthorizationUrl((await discovered()).client, {
        redirect_uri: callback,
        scope: distinct(['openid', ...(access.scopes ?? ['profile', 'email'])]).join(' '),
        state: checks.state,
        nonce: checks.nonce,
        code_challenge: await oidc.calculatePKCECodeChallenge(checks.verifier),
        code_challenge_method: 'S256',
        ...(afresh && { prompt: 'login' }),
      });
      return { url: url.href, checks };
    },
    async finish(query, { state, nonce, verifier }) {
      const expected = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
      const tokens = await oidc
        .authorizationCodeGrant((await discovered()).client, new URL(`${callback}?${query}`), expected)
        .catch((cause: unknown) => {
          throw new Refusal('SIGN_IN_FAILED', 'The provider did not confirm the sign-in. Try again.', cause);
        });
      return personOf(tokens.claims() ?? {}, access);
    },
    async signOutUrl() {
      if (access.sign_out_url) return access.sign_out_url;
      const { client } = await discovered();
      if (!client.serverMetadata().end_session_endpoint)
        throw new Refusal('ROUTE_NOT_FOUND', 'The provider names no page for signing out. Sign out on its own site.');
      return oidc.buildEndSessionUrl(client, { post_logout_redirect_uri: new URL('/', callback).href }).href;
    },
  };
}

/** The bank's provider: its access tokens for the API, and the authorization code flow with PKCE for browsers. */
export function oidcGate(access: AccessSettings, clientSecret?: string): Gate {
  const origin = checkedOrigin(access);
  let found: Promise<Discovered> | undefined;
  const discovered = () =>
    (found ??= discover(access, clientSecret).catch((cause: unknown) => {
      found = undefined;
      throw unavailable(access.issuer, cause);
    }));
  const { issuer, audience, grants } = access;
  const rules = {
    issuer,
    algorithms: ALGORITHMS,
    requiredClaims: ['exp'],
    clockTolerance: CLOCK_DRIFT_SECONDS,
  };
  return {
    origin,
    grants,
    provider: codeFlow(access, `${origin}/callback`, discovered),
    async holderOf(token) {
      const keys: JWTVerifyGetKey = async (header, signed) => (await discovered()).keys(header, signed);
      const { payload } = await jwtVerify(token, keys, rules).catch((cause: unknown) => {
        if (cause instanceof EvidenceError) throw cause;
        throw new Refusal('TOKEN_INVALID', NOT_OURS, cause);
      });
      if (!isMeantFor(audience, payload)) throw new Refusal('TOKEN_INVALID', NOT_OURS, new Error('unexpected "aud"'));
      return personOf(payload, access);
    },
  };
}
