import { distinct } from '../../base/collections.js';
import { EvidenceError } from '../../base/errors.js';
import { requireWithin } from '../../base/limits.js';
import { headerKey } from '../../base/tables/headers.js';
import { counted } from '../../base/wording.js';
import type { Inputs } from '../../evidence/input-ports.js';
import { placeholderFiller } from '../../evidence/mapping/placeholders.js';
import type { Series } from '../../format/bundle-info.js';
import type { Fact } from '../../format/fact.js';
import type { ProposedRule } from '../../format/generated/types.js';
import type { TemplateNames } from '../../format/template-names.js';
import { readDbtModels } from './dbt-models.js';
import { type Entry, fewestEntries } from './fewest-entries.js';
import { type FiledCell, filedCells } from './filed-cells.js';
import { type Choice, chooseRules, type Support } from './judge-rules.js';
import { type MartExport, readExport } from './read-export.js';

/** A mart and its export, as typed. */
export interface NamedExport {
  table: string;
  file: string;
}

export interface FiledContent {
  series: Series;
  facts: readonly Fact[];
  names: TemplateNames;
}

export interface Proposal {
  /** Those that are written as entries come first. */
  rules: ProposedRule[];
  /** The cells that an entry maps. */
  mapped: Set<string>;
  notes: string[];
}

const DOUBTS = { enough: null, values: 'values_only', names: 'names_only' } as const;

async function readExports(named: readonly NamedExport[], { series, facts }: FiledContent, inputs: Inputs) {
  const keyNames = new Set<string>();
  for (const { keys, kind } of facts) for (const name in { ...kind.dimensions, ...keys }) keyNames.add(name);
  const marts: MartExport[] = [];
  for (const { table, file } of named) {
    const [ref, second] = await inputs.find(file);
    if (!ref || second || ref.name.includes('/'))
      throw new EvidenceError('INPUT_UNREADABLE', `There is no file ${file}. Give --mart the export of ${table}.`);
    requireWithin('evidenceBytes', ref.size, file);
    marts.push(await readExport({ name: ref.name, bytes: await ref.read() }, table, series, keyNames));
  }
  return marts;
}

/** Packaging would refuse an export with an unreadable figure in a column that the mapping reads. */
function requireReadable({ rule: { mart, column }, cells }: Entry): void {
  if (mart.faults.size === 0) return;
  const facts = cells.flatMap((cell) => cell.facts);
  const read = new Set(facts.map(({ kind, keys }) => headerKey(placeholderFiller(kind)(column, keys))));
  for (const [header, fault] of mart.faults) if (read.has(headerKey(header))) throw fault;
}

function proposed({ pattern, rule, cells }: Entry, support: Support, choices: Map<FiledCell, Choice>): ProposedRule {
  const rivals = distinct(cells.flatMap((cell) => choices.get(cell)?.rival ?? []));
  return {
    cell: pattern,
    source_table: rule.mart.table,
    source_column: rule.column,
    where: rule.where,
    cells: cells.length,
    cells_explained: cells.filter((cell) => choices.get(cell)?.isExplained).length,
    doubt: DOUBTS[support],
    also_fits: distinct(rivals.map(({ mart, column }) => `${mart.table}.${column}`)),
  };
}

function unusedNote({ table, rows, rowsSetAside }: MartExport): string {
  if (rows.length > 0) return `No rule was found for ${table}, so the request has its export as a comment.`;
  return `The export of ${table} has ${counted(rowsSetAside, 'row')}, and none is for this filing's date and entity.`;
}

/** Proposes the mapping from the marts' exports: by where the filed values stand in them, and by their names. */
export async function proposeMapping(
  filed: FiledContent,
  named: readonly NamedExport[],
  dbtFolders: readonly string[],
  inputs: Inputs,
): Promise<Proposal> {
  const cells = filedCells(filed.facts);
  if (named.length > 0 && cells.length === 0)
    throw new EvidenceError('USAGE', 'No fact has a cell, so no rule can be proposed. Give --taxonomy with --mart.');
  const tables = named.map(({ table }) => table);
  const dbt = await readDbtModels(dbtFolders, tables, inputs);
  const marts = await readExports(named, filed, inputs);
  const choices = chooseRules(marts, cells, {
    templates: filed.names,
    descriptionOf: (table, column) => dbt.descriptions.get(table)?.get(headerKey(column)),
  });

  const allHaveCells = filed.facts.every(({ kind }) => kind.cell !== null);
  const mapped = new Set<string>();
  const rules = (['enough', 'names', 'values'] as const).flatMap((support) => {
    const ruleOf = (cell: FiledCell) => (choices.get(cell)?.support === support ? choices.get(cell)?.rule : undefined);
    const entries = fewestEntries(cells, ruleOf, allHaveCells);
    for (const entry of entries) requireReadable(entry);
    if (support === 'enough') for (const { name } of entries.flatMap((entry) => entry.cells)) mapped.add(name);
    return entries.map((entry) => proposed(entry, support, choices));
  });
  const unused = marts.filter(({ table }) => !rules.some((rule) => rule.source_table === table && !rule.doubt));
  return { rules, mapped, notes: [...unused.map(unusedNote), ...dbt.notes] };
}
