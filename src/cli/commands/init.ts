import { requestInputs } from '../../adapters/request-inputs.js';
import { s3Connector } from '../../adapters/s3-client.js';
import { counted, grouped } from '../../base/wording.js';
import type { InitResult } from '../../format/generated/types.js';
import { initFolder } from '../../setup/init.js';
import { withWorkspace } from '../../wiring/workspace.js';
import { printResult, showProgress } from '../output.js';

interface InitFlags {
  taxonomy?: string[];
  output: string;
  allCells?: boolean;
  entity?: string;
  module?: string;
  date?: string;
  json?: boolean;
}

function initLines(result: InitResult): string[] {
  const { cells, cells_listed: listed, cells_unplaced: unplaced } = result;
  return [
    `${result.entity}/${result.module}/${result.reference_date}: ${counted(result.facts, 'fact')}, none mapped yet`,
    ...result.written.map((path) => `Wrote ${path}`),
    ...result.kept.map((path) => `Kept  ${path}`),
    unplaced > 0 && 'Facts without a cell are named by datapoint or concept. For cells, give the whole --taxonomy.',
    listed < cells &&
      `The mapping lists ${grouped(listed)} of ${counted(cells, 'cell')} one by one; --all-cells lists all.`,
    '',
    'Next, in that folder, see what is missing: corep-evidence check request.yaml',
  ].filter((line) => line !== false);
}

export async function runInit(filing: string, flags: InitFlags): Promise<void> {
  const { taxonomy = [], output, allCells, entity, module, date } = flags;
  const stated = { entity: entity || undefined, module: module || undefined, referenceDate: date || undefined };
  // Typed paths start at the working folder, as those of a request that lay there would.
  const inputs = requestInputs('request.yaml', s3Connector());
  showProgress('Reading the filing');
  const result = await withWorkspace((workspace) =>
    initFolder({ filing, taxonomy, output, stated, allCells }, inputs, workspace),
  );
  printResult(flags, result, initLines);
}
