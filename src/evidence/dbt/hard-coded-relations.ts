import { distinct } from '../../base/collections.js';
import { mayBeSameTable } from '../../base/names.js';
import { type Finding, finding } from '../../format/notices.js';
import type { ParsedSql } from '../lineage/sql/statement.js';
import type { PinnedTable } from '../trace-path.js';
import type { DbtRelation } from './projects.js';

const SYSTEM_SCHEMAS = /(?:^|\.)(?:information_schema|pg_catalog)\.|^dual$/i;

/** The tables that a model reads: from its SQL, else from the runs that built it. Null where neither tells. */
export function tablesRead(parsed: ParsedSql | null, versions: readonly PinnedTable[]): string[] | null {
  if (parsed?.status === 'parsed') {
    const written = parsed.statements.flatMap(({ target }) => target?.parts.join('.') ?? []);
    const read = parsed.statements.flatMap(({ reads }) => reads.map(({ parts }) => parts.join('.')));
    return read.filter((name) => !written.includes(name));
  }
  const built = versions.filter(({ producer }) => producer);
  return built.length > 0 ? built.flatMap(({ upstream }) => upstream.map(({ table }) => table)) : null;
}

/** What a model reads without `ref` or `source`. An incremental model may read itself. */
export function hardCodedRelations(
  model: DbtRelation,
  read: readonly string[],
  byId: ReadonlyMap<string, DbtRelation>,
): Finding[] {
  const ids = [...(model.definition?.parents ?? []), ...(model.definition?.physicalParents ?? [])];
  const declared = [model, ...ids.flatMap((id) => byId.get(id) ?? [])].flatMap(({ name, otherNames }) => [
    name,
    ...otherNames,
  ]);
  return distinct(read)
    .filter((table) => !SYSTEM_SCHEMAS.test(table) && !declared.some((name) => mayBeSameTable(name, table)))
    .map((table) => {
      const known = [...byId.values()].filter(({ name }) => mayBeSameTable(name, table));
      const [only] = known.length === 1 ? known : [];
      const [, , first, second] = only?.id.split('.') ?? [];
      const call = only?.kind === 'source' ? `source('${first}', '${second}')` : `ref('${first}')`;
      const file = model.definition?.file ?? model.name;
      return finding(
        'HARD_CODED_RELATION',
        model.name,
        `${model.name} reads ${table} by name, so dbt's graph and the lineage that is emitted from it miss that table (${model.member}).`,
        only
          ? `In ${file}, write {{ ${call} }} for ${table}.`
          : `Declare ${table} as a source, and use source() for it in ${file}.`,
      );
    });
}
