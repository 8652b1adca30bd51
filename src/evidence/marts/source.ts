import { screenOwnFile } from '../own-files.js';
import type { RequestPaths } from '../request-paths.js';
import type { EvidenceSource } from '../source.js';
import { MART_VALUES_LAYOUT, readMartValues } from './mart-values.js';

const PATHS: RequestPaths = {
  of: ({ mart_values: named = [] }) => (typeof named === 'string' ? [named] : named.map(({ file }) => file)),
  replaced(request, moved) {
    const { mart_values: named = [] } = request;
    if (typeof named === 'string') return { ...request, mart_values: moved.flat().join() };
    return { ...request, mart_values: named.map(({ table }, at) => ({ table, file: moved[at]?.join() ?? '' })) };
  },
};

export const MART_VALUES = {
  files: 'one',
  paths: PATHS,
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
