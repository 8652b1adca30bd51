import { EvidenceError } from '../base/errors.js';
import type { PlannedMart, RecomputationPlan } from '../format/generated/types.js';
import type { Database } from './database.js';
import { keyColumns, martColumn } from './mart-rows.js';
import { DIVISION_MACROS } from './sql/division.js';
import { fromSql } from './sql/relation.js';
import type { TranslatedStep } from './translate.js';

/** A comment, whatever the text holds. */
export const remark = (text: string): string => `-- ${text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')}`;

const quotedName = (name: string): string => `"${name.replace(/\p{Cc}/gu, ' ').replaceAll('"', '""')}"`;

function martQuery(mart: PlannedMart, { relation }: TranslatedStep): string[] {
  const columns = [
    ...keyColumns(relation, mart),
    ...mart.columns.map((name) => martColumn(relation, name, mart.table)),
  ];
  const list = columns.flatMap((column) => ('sql' in column ? `${column.sql} AS ${quotedName(column.name)}` : []));
  return [
    remark(`The mart ${mart.table}, before scale and adjustments`),
    ...relation.missing.map(({ obstacle }) => remark(`Rows are missing: ${obstacle}`)),
    ...columns.flatMap((column) =>
      'obstacle' in column ? remark(`${column.name} is missing: ${column.obstacle}`) : [],
    ),
    ...(relation.sql !== null && list.length > 0
      ? [`SELECT ${list.join(', ')} FROM ${fromSql(relation)} ORDER BY ALL;`]
      : []),
  ];
}

/** What recomputing runs, as plain SQL for the DuckDB command line. `pathOf` says where it will find each export. */
export function duckdbScript(
  database: Database,
  plan: RecomputationPlan,
  pathOf: (sha256: string, found: string) => string,
): string {
  const [lacking] = database.missingFiles;
  if (lacking)
    throw new EvidenceError(
      'INPUT_UNREADABLE',
      `The annex lacks ${lacking.name} (SHA-256 ${lacking.sha256}), which the script needs.`,
    );
  const steps = [...database.steps.values()].flatMap(({ planned: { table, export: source }, loaded, views }) => {
    const found = source && database.paths.get(source.sha256);
    const loading =
      source && loaded && found
        ? [remark(`${source.name}, SHA-256 ${source.sha256}`), `${loaded.loading(pathOf(source.sha256, found))};`]
        : [];
    const creating = views.map(({ name, sql }) => `CREATE VIEW ${name} AS\n${sql};`);
    return views.length > 0 ? ['', remark(table), ...loading, ...creating] : [];
  });
  const marts = plan.marts.flatMap((mart) => {
    const step = database.steps.get(mart.step);
    return step ? ['', ...martQuery(mart, step)] : [];
  });
  return [
    remark('Recomputes the marts from the source data. Run it with: duckdb -f FILE.sql'),
    remark('These macros divide as PostgreSQL does.'),
    ...DIVISION_MACROS.map((macro) => `${macro};`),
    ...steps,
    ...marts,
    '',
  ].join('\n');
}
