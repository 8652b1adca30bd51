import { toDecimal } from '../base/decimal.js';
import type { EngineSession } from '../base/recompute-ports.js';
import { counted } from '../base/wording.js';
import type { ColumnProfile, ExportProfile, PlannedStep, ValueForm } from '../format/generated/types.js';

/** A total of fewer values would all but show them. */
const LEAST_TO_TOTAL = 3;
const NULL_WORDS = String.raw`'NULL', 'null', 'Null', '(null)', '\N', 'None', 'NaN', 'nan', 'NA', '<NA>', '#N/A'`;
const MOST_DECIMALS = 20;
const NUMBER = String.raw` *[+-]?(\d{1,18}(\.\d{0,${MOST_DECIMALS}})?|\.\d{1,${MOST_DECIMALS}}) *`;

/** A column has the first form that all its values have. */
const FORMS: [ValueForm, RegExp][] = [
  ['whole', /^(?:0|-?[1-9]\d{0,17})$/],
  ['padded', /^\d{1,18}$/],
  ['decimal', new RegExp(`^(?:${NUMBER})$`)],
  ['date', /^(?:\d{4}-\d\d-\d\d)$/],
  ['timestamp', /^(?:\d{4}-\d\d-\d\d[ T]\d\d:\d\d.*)$/],
  ['boolean', /^(?:t|f|true|false|True|False|TRUE|FALSE)$/],
];

export interface ProfiledColumn {
  name: string | null;
  position: number;
  isKey: boolean;
}

async function formOf(table: string, column: string, session: EngineSession): Promise<ValueForm> {
  // A few values rule out most forms, which saves reading all the rows for those.
  const some = await session.run(`SELECT ${column} FROM ${table} WHERE ${column} IS NOT NULL LIMIT 100`);
  if (some.length === 0) return 'empty';
  for (const [form, pattern] of FORMS) {
    if (!some.every(([value]) => pattern.test(value ?? ''))) continue;
    const others = await session.run(
      `SELECT 1 FROM ${table} WHERE NOT regexp_matches(${column}, '${pattern.source}') LIMIT 1`,
    );
    if (others.length === 0) return form;
  }
  return 'text';
}

/** A column of an export's table as the number that is totalled. */
export const totalledSql = ({ position, scale }: ColumnProfile): string =>
  `CAST(c${position} AS DECIMAL(38, ${Math.min(scale, 10)}))`;

async function columnProfile(table: string, { name, position, isKey }: ProfiledColumn, session: EngineSession) {
  const column = `c${position}`;
  const form = await formOf(table, column, session);
  const profile: ColumnProfile = { name, position, form, scale: 0, total: null };
  if (form === 'text') {
    const found = await session.run(`SELECT 1 FROM ${table} WHERE ${column} IN (${NULL_WORDS}) LIMIT 1`);
    if (found.length > 0) profile.has_null_words = true;
  }
  if (form === 'decimal') {
    const decimals = `length(rtrim(${column})) - nullif(strpos(${column}, '.'), 0)`;
    profile.scale = Number((await session.run(`SELECT max(${decimals}) FROM ${table}`))[0]?.[0] ?? 0);
  }
  return withTotal(table, profile, isKey, session);
}

async function withTotal(table: string, profile: ColumnProfile, isKey: boolean, session: EngineSession) {
  const { name, position, form } = profile;
  if (isKey || name === null || (form !== 'whole' && form !== 'decimal')) return profile;
  const column = `c${position}`;
  const varied = `count(${column}) >= ${LEAST_TO_TOTAL} AND min(${column}) <> max(${column})`;
  const sum = `sum(${totalledSql(profile)})`;
  const [[total] = []] = await session.run(`SELECT CASE WHEN ${varied} THEN ${sum} END FROM ${table}`);
  return { ...profile, total: toDecimal(total ?? '') ?? null };
}

/** A sealed profile with the totals that could not be sealed, worked out from the export again. */
export async function withAllTotals(
  table: string,
  sealed: ExportProfile,
  columns: ProfiledColumn[],
  session: EngineSession,
): Promise<ExportProfile> {
  const profiles: ColumnProfile[] = [];
  for (const one of sealed.columns) {
    const loaded = columns.find(({ position }) => position === one.position);
    profiles.push(loaded && one.total === null ? await withTotal(table, one, loaded.isKey, session) : one);
  }
  return { ...sealed, columns: profiles };
}

/** Counts and totals of a loaded export, and what its values look like. Not every total may be sealed. */
export async function profileOf(
  table: string,
  columns: ProfiledColumn[],
  session: EngineSession,
): Promise<ExportProfile> {
  const [[rows] = []] = await session.run(`SELECT count(*) FROM ${table}`);
  const profiles: ColumnProfile[] = [];
  for (const column of columns) profiles.push(await columnProfile(table, column, session));
  return { rows: Number(rows), columns: profiles };
}

/** What must be assumed of an export for it to be the table that the pipeline read. */
export function assumptionsAbout({ table, recorded_rows: recorded }: PlannedStep, profile: ExportProfile): string[] {
  const worded = profile.columns.filter(({ has_null_words }) => has_null_words);
  const assumptions = worded.map(
    ({ name, position }) => `words such as NULL in ${table}.${name ?? position + 1} were taken for text`,
  );
  if (recorded !== undefined && recorded !== profile.rows) {
    const counts = `it has ${counted(profile.rows, 'row')} and the table's run wrote ${counted(recorded, 'row')}`;
    assumptions.push(`the export of ${table} was taken to be the table as it was read, though ${counts}`);
  }
  return assumptions;
}
