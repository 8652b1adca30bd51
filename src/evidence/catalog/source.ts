import { underKey } from '../request-paths.js';
import type { EvidenceSource } from '../source.js';
import { screenGlossary } from './screen-glossary.js';

/** `interpretCatalog` reads these files together with the policies. */
export const GLOSSARY = {
  files: 'many',
  paths: underKey('glossary'),
  screen: screenGlossary,
  read: (files) => files,
  replaces: ({ glossary }) => typeof glossary === 'string',
  listing: {
    position: 6,
    absent: {
      message: 'No glossary was supplied.',
      remedy: 'Name its export under `glossary`, or set OPENMETADATA_URL.',
    },
    principles: { 1: 'Owners of terms and tables', 2: 'Definitions of the reported figures', 11: 'Personal-data tags' },
  },
} satisfies EvidenceSource;
