import { grouped } from '../../base/wording.js';
import type { TemplateNames } from '../../format/template-names.js';
import type { FiledTable } from '../excerpt/filed-tables.js';
import { templatesOf } from '../grid/tables.js';
import { type Status, status } from '../statuses.js';
import { address, compact, tableAddress } from './pages/address.js';

function share(part: number, whole: number): Status {
  if (part === 0) return status('none', 'None');
  return part === whole ? status('good', 'All') : status('warn', `${grouped(part)} of ${grouped(whole)}`);
}

function tableRow({ table, cells, traced, facts, shown, reconciled, withFindings }: FiledTable, names: TemplateNames) {
  return {
    table,
    link: tableAddress(table),
    title: names.layout(table)?.title ?? null,
    facts: grouped(facts),
    traced: share(traced, cells),
    reconciled: shown < facts ? status('none', 'Not counted') : share(reconciled, facts),
    findings: withFindings > 0 && {
      count: grouped(withFindings),
      link: address({ table: compact(table), show: 'findings' }),
    },
  };
}

/** The filed tables, each with how far its figures are borne out. */
export function templatesView(tables: ReadonlyMap<string, FiledTable>, names: TemplateNames) {
  const codes = templatesOf(tables.keys(), names).flatMap((template) => template.tables);
  return codes.flatMap((code) => tables.get(code) ?? []).map((table) => tableRow(table, names));
}
