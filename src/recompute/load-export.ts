import type { EngineSession } from '../base/recompute-ports.js';
import type {
  ColumnProfile,
  ExportProfile,
  PlannedStep,
  RecomputationPlan,
  SourceExport,
} from '../format/generated/types.js';
import { openExport, unreadableExport } from './export-file.js';
import { profileOf, withAllTotals } from './export-profile.js';
import { cast, namedType } from './sql/casts.js';
import { attempt, Obstacle } from './sql/obstacle.js';
import type { Column, Relation } from './sql/relation.js';
import { plainName } from './sql/tree.js';
import { looksLikeNumber, TEXT, type Value } from './sql/values.js';

/** An export in the database. */
export interface LoadedExport {
  /** The table that holds its rows as text. Its `rowid` counts them from 0, in the order of the file. */
  table: string;
  /** The declared key columns, each with its name in `table`. */
  key: { name: string; sql: string }[];
  profile: ExportProfile;
  /** Its rows in their types. */
  relation: Relation;
  /** The statement that loads it from some path. */
  loading(path: string): string;
}

/** The names that the plan knows, so that no other header is sealed, and no other column is loaded. */
export class Vocabulary {
  /** Whether SQL may use a column without naming it, as `SELECT DISTINCT *` does. */
  readonly usesUnnamed: boolean;
  private readonly text: string;
  private readonly words: Set<string>;

  constructor({ steps, marts }: RecomputationPlan) {
    const queries = steps.flatMap(({ sql }) => sql ?? []);
    this.text = queries.join('\n');
    const named = marts.flatMap(({ columns, keys }) => [...columns, ...keys]);
    this.words = new Set(
      [this.text, ...named]
        .join(' ')
        .toLowerCase()
        .match(/[\p{L}_][\p{L}\p{N}_]*/gu),
    );
    this.usesUnnamed =
      /\b(?:distinct|union|except|intersect|insert)\b/i.test(this.text) &&
      /(?:select|distinct|[.,])\s*\*/i.test(this.text);
  }

  /** The column that a header means. An export may spell it in another case. */
  nameOf(header: string, declared: string[]): string | null {
    const lower = header.toLowerCase();
    if (this.text.includes(`"${header}"`)) return header;
    return this.words.has(lower) ? lower : (declared.find((name) => name.toLowerCase() === lower) ?? null);
  }
}

function statedType({ types, export: source }: PlannedStep, name: string): string {
  const stated = [...Object.entries(source?.types ?? {}), ...Object.entries(types)];
  return stated.find(([column]) => column.toLowerCase() === name.toLowerCase())?.[1] ?? '';
}

function typedValue({ position, form, scale }: ColumnProfile, written: string, subject: string): Value {
  const text: Value = { sql: `c${position}`, type: { kind: 'unstated', form, scale } };
  if (!written) return text;
  const type = namedType(written);
  if (!type)
    throw new Obstacle(`${subject} has the type ${written}, which is not known to behave the same on DuckDB.`, true);
  if (type.kind === 'text') return { ...text, type: TEXT };
  if ((type.kind === 'numeric' || type.kind === 'integer') && !looksLikeNumber(text.type))
    throw new Obstacle(`${subject} is a number, and its export holds more than plain numbers such as -1234.50.`, true);
  return cast(text, type);
}

function relationOf(step: PlannedStep, table: string, headers: string[], profile: ExportProfile): Relation {
  const lacks = (name: string): string =>
    `The export of ${step.table} has no column ${name}. Export it with that column.`;
  const items: string[] = [];
  const columns = headers.map((_, position): Column => {
    const column = profile.columns.find((one) => one.position === position);
    const name = column?.name ?? `column ${position + 1}`;
    if (!column)
      return { name, obstacle: `No SQL names ${name} of the export of ${step.table}, so it was not loaded.` };
    const value = attempt(step.table, () => typedValue(column, statedType(step, name), `${step.table}.${name}`));
    if ('obstacle' in value) return { name, ...value };
    items.push(`${value.sql} AS ${plainName(name, position)}`);
    return { name, sql: plainName(name, position), type: value.type };
  });
  const sql = `SELECT ${[...items, 'rowid AS source_row'].join(', ')} FROM ${table}`;
  return { sql, columns, lacks, missing: [], shape: { kind: 'export', table } };
}

export async function loadExport(
  step: PlannedStep & { export: SourceExport },
  place: { path: string; table: string },
  vocabulary: Vocabulary,
  session: EngineSession,
): Promise<LoadedExport> {
  const { export: source } = step;
  const { table, path } = place;
  const file = await openExport(source, path, session);
  const { headers } = file;
  const declared = [...source.key, ...Object.keys({ ...step.types, ...source.types })];
  const key = source.key.map((name) => {
    const position = headers.findIndex((header) => header.toLowerCase() === name.toLowerCase());
    if (position < 0)
      throw unreadableExport(source, `its header has no key column ${name}. Correct \`key\`, or export that column`);
    return { name, sql: `c${position}` };
  });
  const all = headers.map((header, position) => ({
    name: vocabulary.nameOf(header, declared),
    position,
    isKey: key.some(({ sql }) => sql === `c${position}`),
  }));
  const columns = all.filter(({ name }) => name !== null || vocabulary.usesUnnamed);
  const list =
    columns.map(({ position }) => `CAST(c${position} AS VARCHAR) AS c${position}`).join(', ') || '1 AS filler';
  const loading = (from: string): string => `CREATE TABLE ${table} AS SELECT ${list} FROM ${file.reader(from)}`;
  await session.run(loading(path));
  const profile = step.profile
    ? await withAllTotals(table, step.profile, columns, session)
    : await profileOf(table, columns, session);
  return { table, key, profile, loading, relation: relationOf(step, table, headers, profile) };
}
