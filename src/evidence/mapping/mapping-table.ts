import type { InputFile } from '../../base/source-file.js';
import { readTable } from '../../base/tables/read-table.js';
import type { TableRow } from '../../base/tables/table-row.js';
import { decodeText } from '../../base/text.js';
import type { Keys, MappingFileEntry } from '../../format/generated/types.js';

const COLUMNS = {
  cell: ['cell reference', 'cell code'],
  datapoint: ['datapoint id'],
  concept_id: ['concept'],
  dimensions: [],
  source_table: ['mart table'],
  source_column: ['mart column'],
  where: [],
  scale: [],
  label: [],
  term: ['glossary term'],
  unit: [],
  decimals: [],
};

export const MAPPING_LAYOUT = { columns: COLUMNS, required: ['source_table', 'source_column'] } as const;

/** Whether a mapping is a spreadsheet's table rather than YAML or JSON, whatever the file is called. */
export function isMappingTable(file: InputFile): boolean {
  if (/\.(csv|tsv)$/i.test(file.name)) return true;
  return !/\.(ya?ml|json)$/i.test(file.name) && !/source_table["']?\s*:/.test(decodeText(file.bytes));
}

const EXAMPLES = { dimensions: 'qACK=qx2008; qADT=qx2005', where: 'template={template}; row_code={row}' };

function pairsOf(row: TableRow<keyof typeof COLUMNS>, column: keyof typeof EXAMPLES): Keys | undefined {
  const texts = (row.text(column) ?? '').split(/[;,|\n]/).filter((text) => text.trim());
  const pairs = new Map<string, string>();
  for (const text of texts) {
    const [name, value, more] = text.split('=').map((part) => part.trim());
    // A column of a mart may be empty, and a dimension may not.
    const lacksValue = value === undefined || (value === '' && column === 'dimensions');
    if (!name || lacksValue || more !== undefined || /\s/.test(name) || pairs.has(name))
      throw row.problem(`${column} cannot be read. Name each once, like ${EXAMPLES[column]}`);
    pairs.set(name, value);
  }
  return pairs.size > 0 ? Object.fromEntries(pairs) : undefined;
}

/** An entry keeps the row's other columns, as one in YAML keeps its other keys. */
export function readMappingTable(file: InputFile): { entry: MappingFileEntry; place: string }[] {
  return readTable(file, MAPPING_LAYOUT).rows.map((row) => ({
    place: `${file.name}, line ${row.line}`,
    entry: {
      ...row.others,
      cell: row.text('cell'),
      datapoint: row.text('datapoint'),
      concept_id: row.text('concept_id'),
      dimensions: pairsOf(row, 'dimensions'),
      where: pairsOf(row, 'where'),
      source_table: row.requiredText('source_table'),
      source_column: row.requiredText('source_column'),
      scale: row.amount('scale'),
      label: row.text('label'),
      term: row.text('term'),
      unit: row.text('unit'),
      decimals: row.text('decimals'),
    },
  }));
}
