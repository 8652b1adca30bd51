import { expect, it } from 'vitest';
import { sensitiveIn } from '../../../../src/evidence/policies/sensitive-text.js';

it.each([
  ['holder,DE89370400440532013000,5', 'iban', 'DE**…**00'],
  ['paid to GB82 WEST 1234 5698 7654 32 on Monday', 'iban', 'GB**…**32'],
  ['<a>nl91abna0417164300</a>', 'iban', 'nl**…**00'],
  ['"by": "büro.team@bank.example"', 'email', 'b***@***.example'],
  ['-----BEGIN EC PRIVATE KEY-----', 'key', '*** (a private key)'],
  ['{"password": "long-enough"}', 'key', '*** (a password or key)'],
  ['postgres://etl:pw@db.bank.example', 'key', '*** (a password in an address)'],
])('finds and masks what %s holds', (text, looks_like, masked) => {
  expect(sensitiveIn(text)).toMatchObject([{ looks_like, masked }]);
});

it.each([
  'DE89370400440532013001',
  'DE89370400440532013000aa',
  'abfss://gold@bank.dfs.core.windows.net',
  "password='[removed]'",
  'DUMMYLEI123456789012,dp33411,4250000000',
])('finds nothing in %s', (text) => expect(sensitiveIn(text)).toEqual([]));
