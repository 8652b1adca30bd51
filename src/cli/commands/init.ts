import { requestInputs } from '../../adapters/request-inputs.js';
import { s3Connector } from '../../adapters/s3-client.js';
import { EvidenceError } from '../../base/errors.js';
import { mayBeSameTable } from '../../base/names.js';
import { counted, grouped } from '../../base/wording.js';
import type { InitResult } from '../../format/generated/types.js';
import { initFolder } from '../../setup/init.js';
import type { NamedExport } from '../../setup/proposal/propose.js';
import { ruleText } from '../../setup/proposal/rule-lines.js';
import { withWorkspace } from '../../wiring/workspace.js';
import { printResult, showProgress } from '../output.js';

interface InitFlags {
  taxonomy?: string[];
  mart?: string[];
  dbt?: string[];
  output: string;
  allCells?: boolean;
  entity?: string;
  module?: string;
  date?: string;
  json?: boolean;
}

const MOST_RULES_SHOWN = 20;

function namedExports(typed: readonly string[]): NamedExport[] {
  const marts: NamedExport[] = [];
  for (const text of typed) {
    const [, table, file] = /^\s*([^=]*[^=\s])\s*=\s*(\S.*)$/.exec(text) ?? [];
    if (!table || !file)
      throw new EvidenceError('USAGE', `--mart "${text}" is not TABLE=EXPORT. Write it like mart.corep_long=long.csv.`);
    if (marts.some((mart) => mayBeSameTable(mart.table, table)))
      throw new EvidenceError('USAGE', `--mart names ${table} twice. Give each mart one export.`);
    marts.push({ table, file });
  }
  return marts;
}

function proposalLines({ rules, notes }: InitResult): string[] {
  const shown = rules
    .slice(0, MOST_RULES_SHOWN)
    .flatMap((rule) => [
      `  ${rule.doubt ? 'As a comment: ' : ''}${rule.cell} from ${rule.source_table}.${rule.source_column}`,
      `    ${ruleText(rule)}`,
    ]);
  const hidden = rules.length - MOST_RULES_SHOWN;
  return [...shown, ...(hidden > 0 ? [`  and ${counted(hidden, 'more rule')} in the mapping`] : []), ...notes];
}

function initLines(result: InitResult, usesDbt: boolean): string[] {
  const { cells_mapped: mapped, cells_listed: listed, cells_unplaced: unplaced } = result;
  const cells = result.cells - mapped;
  const state =
    mapped > 0
      ? `${grouped(mapped)} of ${counted(result.cells, 'cell')} mapped, ${grouped(result.cells_explained)} explained by the exports`
      : 'none mapped yet';
  return [
    `${result.entity}/${result.module}/${result.reference_date}: ${counted(result.facts, 'fact')}, ${state}`,
    ...proposalLines(result),
    ...result.written.map((path) => `Wrote ${path}`),
    ...result.kept.map((path) => `Kept  ${path}`),
    unplaced > 0 && 'Facts without a cell are named by datapoint or concept. For cells, give the whole --taxonomy.',
    listed < cells &&
      `The mapping lists ${grouped(listed)} of ${counted(cells, mapped > 0 ? 'unmapped cell' : 'cell')} one by one; --all-cells lists all.`,
    '',
    usesDbt && 'Fill in `produced_by` in the request: no file says what wrote the filing, or when it read the marts.',
    'Next, in that folder, see what is missing: corep-evidence check request.yaml',
  ].filter((line) => line !== false);
}

export async function runInit(filing: string, flags: InitFlags): Promise<void> {
  const { taxonomy = [], dbt = [], output, allCells, entity, module, date } = flags;
  const marts = namedExports(flags.mart ?? []);
  const stated = { entity: entity || undefined, module: module || undefined, referenceDate: date || undefined };
  // Typed paths start at the working folder, as those of a request that lay there would.
  const inputs = requestInputs('request.yaml', s3Connector());
  showProgress('Reading the filing');
  const result = await withWorkspace((workspace) =>
    initFolder({ filing, taxonomy, output, stated, allCells, marts, dbt }, inputs, workspace),
  );
  printResult(flags, result, () => initLines(result, dbt.length > 0));
}
