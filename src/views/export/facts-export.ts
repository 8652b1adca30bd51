import type { FiledFact } from '../../format/generated/types.js';
import { keyNamesText } from '../sections/names.js';
import { CELL, keysJson, sheet, valueColumns, WIDE } from '../sheets.js';
import type { Export } from './save-table.js';

export function factsExport(facts: AsyncIterable<FiledFact>): Export {
  return [
    sheet('Facts', () => facts, {
      cells: [({ cells }) => cells.join(' = '), CELL],
      keys: [({ keys }) => keysJson(keys), CELL],
      ...valueColumns<FiledFact>('value', (fact) => fact),
      nil: ({ value }) => (value === null ? 'yes' : null),
      unit: ({ unit }) => unit,
      decimals: [({ decimals }) => decimals, { type: 'amount' }],
      datapoint: ({ datapoint }) => datapoint,
      concept: [({ concept }) => concept, CELL],
      dimensions: [({ dimensions }) => keysJson(dimensions), WIDE],
      file: [({ location }) => location.file, CELL],
      line: ({ location }) => location.line,
      label: [({ label }) => label, WIDE],
      table_name: [({ names }) => names?.table, WIDE],
      row_name: [({ names }) => names?.row, WIDE],
      column_name: [({ names }) => names?.column, WIDE],
      sheet_name: [({ names }) => names?.sheet, WIDE],
      key_names: [({ names }) => keyNamesText(names) || null, WIDE],
    }),
  ];
}
