import { isAbsolute, relative, resolve, sep } from 'node:path';
import type { Series } from '../format/bundle-info.js';
import type { NamedExport } from './proposal/propose.js';
import { fillTemplate, quoted } from './yaml-text.js';

interface RequestFacts {
  series: Series;
  /** What the filing itself leaves open. */
  stated: Partial<Series>;
  filing: string;
  taxonomy: readonly string[];
  dbt: readonly string[];
  /** Packaging refuses an export from which the mapping takes nothing, so one that is not used is a comment. */
  marts: readonly (NamedExport & { isUsed: boolean })[];
}

const LONGEST_MODULE = 100;

/** A path as typed in the working folder, as the request in `folder` must give it. */
function pathFrom(folder: string, typed: string): string {
  if (typed.startsWith('s3://')) return typed;
  const path = relative(folder, resolve(typed));
  // A file elsewhere that was named in full is still found when the request moves.
  const kept = isAbsolute(typed) && path.startsWith(`..${sep}`) ? resolve(typed) : path;
  return kept.replaceAll(sep, '/') || '.';
}

function lineageLines(dbtFolders: readonly string[]): string[] {
  if (dbtFolders.length === 0)
    return [
      '# The OpenLineage run that wrote the filing. Without `events`, Marquez is asked if it is configured.',
      '# If the writer emits no run, put `produced_by` in the place of `run_id`, with its `system` and `read_at`.',
      '#lineage:',
      '#  run_id: RUN-ID',
      '#  events: [lineage/]',
    ];
  return [
    "# dbt's files show how the marts were built. Nothing is traced until `produced_by` says what read them, and when.",
    'lineage:',
    `  dbt: [${dbtFolders.join(', ')}]`,
    '#  produced_by: {system: XBRL-WRITER, version: "VERSION", read_at: YYYY-MM-DDThh:mm:ssZ}',
  ];
}

function martLines(marts: RequestFacts['marts'], path: (typed: string) => string): string[] {
  if (marts.length === 0)
    return [
      '# What the marts held, as table,column,value. Filed amounts are reconciled with it.',
      '#mart_values: mart_values.csv',
    ];
  return [
    "# The marts' exports. Filed amounts are reconciled with them.",
    `${marts.some(({ isUsed }) => isUsed) ? '' : '#'}mart_values:`,
    ...marts.map(({ table, file, isUsed }) => `${isUsed ? '' : '#'}  - {table: ${quoted(table)}, file: ${path(file)}}`),
  ];
}

export function requestSkeleton(facts: RequestFacts, folder: string): Promise<string> {
  const { series, stated, filing, taxonomy, dbt, marts } = facts;
  const path = (typed: string): string => quoted(pathFrom(folder, typed));
  const id = `${series.referenceDate}-${series.module.replace(/\W+/g, '_').slice(0, LONGEST_MODULE)}-1`;
  const given = Object.entries({ entity: stated.entity, module: stated.module, reference_date: stated.referenceDate });
  return fillTemplate('request.yaml', {
    submission_id: [`submission_id: ${id}`],
    filing: [`filing: ${path(filing)}`, ...given.flatMap(([key, value]) => (value ? `${key}: ${quoted(value)}` : []))],
    taxonomy: [taxonomy.length > 0 ? `taxonomy: [${taxonomy.map(path).join(', ')}]` : '#taxonomy: [taxonomy.zip]'],
    lineage: lineageLines(dbt.map(path)),
    mart_values: martLines(marts, path),
  });
}
