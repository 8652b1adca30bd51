import { underKey } from '../request-paths.js';
import type { EvidenceSource } from '../source.js';

export const TAXONOMY = {
  files: 'many',
  paths: underKey('taxonomy'),
  screen: 'own step',
  listing: {
    position: 1,
    absent: {
      message: 'No taxonomy was supplied, so facts have no verified cell.',
      remedy: 'Name its packages under `taxonomy`.',
    },
    principles: { 7: 'The cell of each filed fact' },
  },
} satisfies EvidenceSource;
