import { joined } from '../../base/wording.js';
import type { LineageRow } from '../../format/generated/types.js';
import { basisText, columnName, roleText } from '../../format/lineage-wording.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { lineageRows } from '../../questions/trace/lineage-rows.js';
import { lineageExport } from '../../views/export/lineage-export.js';
import { type ExportFlags, printExport } from '../export.js';
import { openNamedBundle } from '../named-bundle.js';
import { printMany } from '../output.js';

function rowLine({ table, column, basis, input_table, input_column, role }: LineageRow): string {
  if (table === null) return '  not mapped';
  const input = input_table === null ? '' : ` ← ${columnName({ table: input_table, column: input_column })}`;
  return `  ${columnName({ table, column })}${input}  [${joined([role && roleText(role), basis ? basisText(basis) : 'no step is recorded'])}]`;
}

export async function runLineage(reference: string, flags: ExportFlags): Promise<void> {
  const { bundle } = await openNamedBundle(reference, flags);
  const rows = lineageRows(new StoredAnswers(bundle));
  if (flags.output !== undefined) return printExport(flags, flags.output, lineageExport(rows));
  async function* lines(): AsyncIterable<string> {
    let last = '';
    for await (const row of rows) {
      const heading = `${row.cell}  (lineage: ${row.lineage_status})`;
      if (!flags.json && heading !== last) yield heading;
      last = heading;
      yield flags.json ? JSON.stringify(row) : rowLine(row);
    }
  }
  await printMany(lines(), flags);
}
