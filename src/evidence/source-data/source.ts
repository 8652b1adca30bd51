import type { SourceFile } from '../../base/source-file.js';
import type { SourceExport } from '../../format/generated/types.js';
import { parseConforming } from '../../format/schemas.js';
import type { RequestPaths } from '../request-paths.js';
import type { EvidenceSource } from '../source.js';

const PATHS: RequestPaths = {
  of: ({ source_data: named = [] }) => named.map(({ file }) => file),
  replaced: (request, moved) => ({
    ...request,
    source_data: request.source_data?.map((entry, _, all) => {
      // A file that is named twice is moved once.
      const first = all.findIndex(({ file }) => file === entry.file);
      return { ...entry, file: moved[first]?.join() ?? '' };
    }),
  }),
};

/** The rows go to the annex. A bundle holds only a record of each file. */
export const SOURCE_DATA = {
  files: 'many',
  paths: PATHS,
  screen: 'own step',
  read: (files: SourceFile[]): SourceExport[] =>
    files.map(({ bytes, member }) => parseConforming('source-export', bytes, member, 'BUNDLE_UNREADABLE')),
} satisfies EvidenceSource;
