import { EvidenceError } from '../base/errors.js';
import { isObject } from '../base/json.js';

const TOKENS = ['MARQUEZ_API_KEY', 'OM_JWT_TOKEN'];

/** The tokens in a secret, as the variables that the settings take them from. No message quotes the secret. */
export function serverTokens(id: string, secret: string): Record<string, string> {
  const invalid = new EvidenceError(
    'SETTING_INVALID',
    `The secret ${id} must be a JSON object whose only keys are ${TOKENS.join(' or ')}, with text values.`,
  );
  let tokens: unknown;
  try {
    tokens = JSON.parse(secret);
  } catch {
    throw invalid;
  }
  if (!isObject(tokens)) throw invalid;
  return Object.fromEntries(
    Object.entries(tokens).map(([name, token]) => {
      if (!TOKENS.includes(name) || typeof token !== 'string') throw invalid;
      return [name, token];
    }),
  );
}
