import { limitTable, MIB } from './limit-table.js';

/** The limits on a submission's inputs. Each lies well above real use; docs/limits.md states them. */
const LIMITS = {
  filingBytes: { most: 4096 * MIB, words: '4 GiB for a filing, unpacked' },
  facts: { most: 25_000_000, words: '25,000,000 facts' },
  contexts: { most: 12_000_000, words: '12,000,000 contexts' },
  factKinds: { most: 1_000_000, words: '1,000,000 distinct datapoints' },
  dimensions: { most: 1000, words: '1,000 columns in a table or dimensions in a context' },
  xmlDepth: { most: 32, words: '32 levels of XML nesting' },
  valueBytes: { most: 4 * MIB, words: '4 MiB for one value, tag or row' },
  zipEntries: { most: 500_000, words: '500,000 entries in a ZIP' },
  evidenceBytes: { most: 256 * MIB, words: '256 MiB for one evidence file' },
  workbookBytes: { most: 16 * MIB, words: '16 MiB for a workbook, unpacked (a larger table can be CSV)' },
  sheetCells: { most: 5_000_000, words: '5,000,000 cells in a sheet, with the empty ones between them' },
  attachmentBytes: { most: 1024 * MIB, words: '1 GiB for one attachment' },
  requestBytes: { most: 4 * MIB, words: '4 MiB for a request' },
  mappingBytes: { most: 16 * MIB, words: '16 MiB for a mapping' },
  yamlTokens: { most: 2_000_000, words: '2,000,000 tokens of YAML or JSON (a larger mapping can be CSV)' },
  files: { most: 100_000, words: '100,000 files for one key of a request' },
  events: { most: 1_000_000, words: '1,000,000 lineage events' },
  jsonDepth: { most: 200, words: '200 levels of JSON nesting' },
} as const;

export type Limit = keyof typeof LIMITS;

export const {
  most: limitOf,
  exceeded: limitExceeded,
  within: requireWithin,
} = limitTable(
  LIMITS,
  (subject, words) => `${subject} exceeds the limit of ${words}. Check that it is the right file.`,
);
