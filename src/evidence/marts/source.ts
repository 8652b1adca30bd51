import { screenOwnFile } from '../own-files.js';
import { underKey } from '../request-paths.js';
import type { EvidenceSource } from '../source.js';
import { MART_VALUES_LAYOUT, readMartValues } from './mart-values.js';

export const MART_VALUES = {
  files: 'one',
  paths: underKey('mart_values'),
  screen: (file) => screenOwnFile(file, readMartValues, MART_VALUES_LAYOUT),
  read: (files, { series }) => files.flatMap((file) => readMartValues(file, series.referenceDate)),
  listing: {
    position: 3,
    absent: {
      message: 'No mart values were supplied, so no fact is reconciled.',
      remedy: 'Name them under `mart_values`.',
    },
    principles: { 7: 'Filed values reconciled with the marts' },
  },
} satisfies EvidenceSource;
