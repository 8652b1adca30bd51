import { underKey } from '../request-paths.js';
import type { EvidenceSource } from '../source.js';

export const FILING = {
  files: 'one',
  paths: underKey('filing'),
  screen: 'own step',
} satisfies EvidenceSource;
