import { limitTable, MIB } from '../base/limit-table.js';

const LIMITS = {
  // In base64 this stays below the 6 MB that a Lambda function can return.
  replyBytes: { most: 4 * MIB, words: '4 MiB for a reply. Ask for less, or download the bundle' },
  addressLength: { most: 8000, words: '8,000 characters for an address' },
  valueLength: { most: 1200, words: '1,200 characters for a parameter' },
  repeats: { most: 50, words: '50 values for a parameter' },
  tokenLength: { most: 16_000, words: '16,000 characters for a token' },
  exportRows: { most: 40_000, words: '40,000 rows. Search for less, or ask the archive’s owner for the whole' },
  csvBytes: { most: 4 * MIB, words: '4 MiB. Export to Excel, which is smaller, or search for less' },
  chosenFigures: { most: 50, words: '50 figures in one reply' },
  choiceLength: { most: 3500, words: 'what a browser can remember. Draft the replies that you chose, and clear them' },
  pageItems: { most: 10_000, words: '10,000 items for a page' },
} as const;

export const { most: limitOf, within: requireWithin } = limitTable(LIMITS);
