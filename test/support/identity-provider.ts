import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SignJWT, UnsecuredJWT } from 'jose';
import Provider from 'oidc-provider';

export const AUDIENCE = 'corep-evidence';
export const CLIENT_SECRET = 'a secret: with-odd/characters';

const LOGIN = `<!doctype html><title>Staff login</title>
<form method="post"><label>Account <input name="account"></label> <button>Continue</button></form>`;

const newKey = () => generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey;

/**
 * A real OpenID Connect provider on loopback. Any account signs in without a password, and is in the group of its own
 * name. The client `portal` is public and `confidential` has a secret; both must use PKCE.
 */
export async function startProvider(portalOrigins: string[]) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  // Another host name than the portal's makes the way back cross-site, as it is in a bank.
  const issuer = `http://localhost:${(server.address() as AddressInfo).port}`;
  const key = newKey();
  const client = { redirect_uris: portalOrigins.map((origin) => `${origin}/callback`) };
  const provider = new Provider(issuer, {
    jwks: { keys: [{ ...key.export({ format: 'jwk' }), kid: 'current' }] },
    cookies: { keys: [randomUUID()] },
    clientDefaults: { id_token_signed_response_alg: 'ES256' },
    clients: [
      { ...client, client_id: 'portal', token_endpoint_auth_method: 'none' },
      {
        ...client,
        client_id: 'confidential',
        client_secret: CLIENT_SECRET,
        grant_types: ['authorization_code', 'client_credentials'],
      },
    ],
    pkce: { required: () => true },
    claims: { openid: ['sub', 'groups'], email: ['email'], profile: ['name'] },
    conformIdTokenClaims: false,
    ttl: Object.fromEntries(
      ['AccessToken', 'ClientCredentials', 'Grant', 'IdToken', 'Interaction', 'Session'].map((name) => [name, 600]),
    ),
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: () => ({
          scope: '',
          audience: AUDIENCE,
          accessTokenFormat: 'jwt',
          jwt: { sign: { alg: 'ES256' } },
        }),
      },
    },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, email: `${sub}@bank.example`, groups: [sub] }) }),
  });
  const answer = provider.callback();
  server.on('request', async (request, response) => {
    if (!request.url?.startsWith('/interaction/')) return answer(request, response);
    if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(LOGIN);
    const accountId = new URLSearchParams(await text(request)).get('account') ?? '';
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId, clientId: String(params.client_id) });
    grant.addOIDCScope(String(params.scope));
    return provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });

  const claimsOf = (group: string, changes: object) => {
    const exp = Math.floor(Date.now() / 1000) + 600;
    return { iss: issuer, aud: AUDIENCE, sub: `${group}-1`, groups: [group], exp, ...changes };
  };
  /** A token as the provider would issue it, unless `changes` or `signer` spoil it. */
  const token = (group: string, changes: object = {}, signer = key) =>
    new SignJWT(claimsOf(group, changes)).setProtectedHeader({ alg: 'ES256', kid: 'current' }).sign(signer);
  return {
    issuer,
    token,
    /** Tokens that claim a group and must not be believed. */
    badTokens: async (group: string) => ({
      expired: await token(group, { exp: Math.floor(Date.now() / 1000) - 60 }),
      'not yet valid': await token(group, { nbf: Math.floor(Date.now() / 1000) + 300 }),
      'never expiring': await token(group, { exp: undefined }),
      'wrongly signed': await token(group, {}, newKey()),
      'wrong audience': await token(group, { aud: 'another-service' }),
      'wrong issuer': await token(group, { iss: `${issuer}/other` }),
      'without a subject': await token(group, { sub: undefined }),
      unsigned: new UnsecuredJWT(claimsOf(group, {})).encode(),
      symmetric: await new SignJWT(claimsOf(group, {}))
        .setProtectedHeader({ alg: 'HS256', kid: 'current' })
        .sign(Buffer.alloc(32)),
      malformed: 'not.a.token',
    }),
    stop: () => server.close().closeAllConnections(),
  };
}

export type IdentityProvider = Awaited<ReturnType<typeof startProvider>>;
