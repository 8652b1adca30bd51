import { GetSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { EvidenceError, messageOf } from '../base/errors.js';
import { awsTimeouts } from './aws-timeouts.js';

/** Reads the current text of a secret in Secrets Manager, by its name or ARN. */
export function secretReader(): (id: string) => Promise<string> {
  const client = new SecretsManagerClient({ requestHandler: awsTimeouts() });
  return async (id) => {
    const { SecretString } = await client.send(new GetSecretValueCommand({ SecretId: id })).catch((cause: unknown) => {
      throw new EvidenceError('SOURCE_UNAVAILABLE', `The secret ${id} could not be read (${messageOf(cause)}).`, {
        cause,
      });
    });
    if (SecretString === undefined)
      throw new EvidenceError('SETTING_INVALID', `The secret ${id} is binary. Store text.`);
    return SecretString;
  };
}
