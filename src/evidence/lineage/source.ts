import { pathsOf } from '../request-paths.js';
import type { EvidenceSource } from '../source.js';

export const LINEAGE = {
  files: 'many',
  paths: {
    of: (request) => pathsOf(request.lineage?.events),
    replaced: (request, moved) => ({ ...request, lineage: { ...request.lineage, events: moved.flat() } }),
  },
  screen: 'own step',
  listing: {
    position: 4,
    absent: {
      message: 'No lineage events were supplied.',
      remedy:
        "Name dbt's target folder under `lineage.dbt` or event files under `lineage.events`, or set MARQUEZ_URL. Declare an XBRL writer that emits nothing under `lineage.produced_by`.",
    },
    principles: {
      2: 'Column lineage as of the filing',
      4: 'The filters that drop rows',
      5: 'When each run started and ended',
      6: 'The cells that depend on each source column',
    },
  },
} satisfies EvidenceSource;
