import { SQL } from '../lineage/events.js';
import { underKey } from '../request-paths.js';
import type { EvidenceSource } from '../source.js';
import { screenReport } from './screen-report.js';

/** The reports are read by `interpretChecks`, once the lineage says which of them concern the filing. */
export const VALIDATION = {
  files: 'many',
  paths: underKey('validation'),
  screen: (file, { filingName }) => screenReport(file, { filingName, sql: SQL }),
  read: (files) => files,
  listing: {
    position: 5,
    absent: { message: 'No validation report was supplied.', remedy: 'Name the reports under `validation`.' },
    principles: { 3: 'Checks on the data and their outcomes', 7: "The filing's validation" },
  },
} satisfies EvidenceSource;
