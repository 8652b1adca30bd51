import { EvidenceError } from './errors.js';

const MIB = 2 ** 20;

/** The limits on a submission's inputs. Each lies well above real use; docs/limits.md states them. */
const LIMITS = {
  filingBytes: { most: 4096 * MIB, text: '4 GiB for a filing, unpacked' },
  facts: { most: 25_000_000, text: '25,000,000 facts' },
  contexts: { most: 12_000_000, text: '12,000,000 contexts' },
  factKinds: { most: 1_000_000, text: '1,000,000 distinct datapoints' },
  dimensions: { most: 1000, text: '1,000 columns in a table or dimensions in a context' },
  xmlDepth: { most: 32, text: '32 levels of XML nesting' },
  valueBytes: { most: 4 * MIB, text: '4 MiB for one value, tag or row' },
  zipEntries: { most: 500_000, text: '500,000 entries in a ZIP' },
  evidenceBytes: { most: 256 * MIB, text: '256 MiB for one evidence file' },
  attachmentBytes: { most: 1024 * MIB, text: '1 GiB for one attachment' },
  requestBytes: { most: 4 * MIB, text: '4 MiB for a request' },
  mappingBytes: { most: 16 * MIB, text: '16 MiB for a mapping' },
  yamlTokens: { most: 2_000_000, text: '2,000,000 tokens of YAML or JSON (a larger mapping can be CSV)' },
  files: { most: 100_000, text: '100,000 files for one key of a request' },
  events: { most: 1_000_000, text: '1,000,000 lineage events' },
  jsonDepth: { most: 200, text: '200 levels of JSON nesting' },
} as const;

export type Limit = keyof typeof LIMITS;

export function limitOf(limit: Limit): number {
  return LIMITS[limit].most;
}

export function limitExceeded(limit: Limit, subject: string): EvidenceError {
  return new EvidenceError(
    'LIMIT_EXCEEDED',
    `${subject} exceeds the limit of ${LIMITS[limit].text}. Check that it is the right file.`,
  );
}

export function requireWithin(limit: Limit, amount: number, subject: string): void {
  if (amount > LIMITS[limit].most) throw limitExceeded(limit, subject);
}
