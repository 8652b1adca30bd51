import { underKey } from '../request-paths.js';
import type { EvidenceSource } from '../source.js';
import { screenPolicies } from './screen-policies.js';

/** `interpretCatalog` reads these files together with the glossary. */
export const POLICIES = {
  files: 'many',
  paths: underKey('policies'),
  screen: screenPolicies,
  read: (files) => files,
  listing: {
    position: 7,
    absent: { message: 'No access policies were supplied.', remedy: 'Name a Ranger export under `policies`.' },
    principles: { 11: 'Access policies as defined' },
  },
} satisfies EvidenceSource;
