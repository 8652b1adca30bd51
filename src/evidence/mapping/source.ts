import type { InputFile, Screened, SourceFile } from '../../base/source-file.js';
import { readTable } from '../../base/tables/read-table.js';
import { screenWhole } from '../own-files.js';
import { underKey } from '../request-paths.js';
import type { EvidenceSource } from '../source.js';
import { parsedOnce } from '../stored-sources.js';
import { unappliedColumns, unitFindings } from '../table-findings.js';
import { isMappingTable, MAPPING_LAYOUT } from './mapping-table.js';
import { type Mapping, NO_MAPPING, readMapping } from './read-mapping.js';

function screenMapping(file: InputFile): Screened {
  const isTable = isMappingTable(file);
  const screened = screenWhole(file, isTable ? MAPPING_LAYOUT : undefined);
  // A file that is no mapping could hold anything, so it is not stored.
  parsedOnce({ name: file.name, bytes: screened.bytes }, readMapping);
  if (!isTable) return screened;
  const table = readTable(file, MAPPING_LAYOUT);
  return { ...screened, findings: [...unappliedColumns(file.name, table), ...unitFindings(file.name, table)] };
}

export function storedMapping([file]: SourceFile[]): Mapping {
  return file ? parsedOnce(file, readMapping) : NO_MAPPING;
}

export const MAPPING = {
  files: 'one',
  paths: underKey('mapping'),
  screen: screenMapping,
  listing: {
    position: 2,
    absent: {
      message: 'No mapping was supplied, so no fact is tied to a mart column.',
      remedy: 'Name one under `mapping`.',
    },
    principles: {
      2: 'The mart column behind each cell',
      4: 'Which filed cells are mapped',
      6: 'Cells that can be asked about one by one',
    },
  },
} satisfies EvidenceSource;
