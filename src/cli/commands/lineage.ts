import { lineageExport } from '../../export/lineage-export.js';
import type { LineageRow } from '../../model/generated/types.js';
import { columnName } from '../../model/lineage-wording.js';
import { joined, words } from '../../model/wording.js';
import { lineageRows } from '../../query/lineage-rows.js';
import { StoredAnswers } from '../../query/stored-answers.js';
import { openNamedBundle } from '../named-bundle.js';
import { printMany } from '../output.js';
import { type ExportFlags, printExport } from '../print/export.js';

function rowLine({ table, column, basis, input_table, input_column, role }: LineageRow): string {
  if (table === null) return '  not mapped';
  const input = input_table === null ? '' : ` ← ${columnName({ table: input_table, column: input_column })}`;
  return `  ${columnName({ table, column })}${input}  [${joined([role, basis ? words(basis) : 'no step is recorded'])}]`;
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
