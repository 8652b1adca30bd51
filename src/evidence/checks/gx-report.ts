import { asArray, asObject, asText, type JsonObject } from '../../base/json.js';
import { isMonthEnd, toInstant } from '../../base/time.js';
import { present } from '../../base/wording.js';
import type { CheckOutcome } from '../../format/generated/types.js';
import { CAVEATS } from './caveats.js';
import { configOf, isCheckpoint, typeOf } from './gx-allow-list.js';
import { asCount, asFigure, isAdverse, type ReadCheck, type ReadReport, readCheck } from './read-report.js';
import type { ReportDocument } from './report-form.js';

const DAY = 86_400_000;
const LIMITS = ['min_value', 'strict_min', 'max_value', 'strict_max', 'value', 'value_set', 'regex', 'mostly'];
const NO_SERVER = 'The result names no database server, so its table is matched by name alone.';

/** 0.18 writes `20261225T054418.442595Z`. */
function instantOf(value: unknown): string | undefined {
  return toInstant((asText(value) ?? '').replace(/^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)/, '$1-$2-$3T$4:$5:$6'));
}

/** The month ends in a run name. A time stamp, or the day of the run itself, says nothing about the period. */
function periodsOf(runName: string, time: string | null): string[] {
  return [...runName.matchAll(/(?<!\d)(\d{4})[-_]?(\d\d)[-_]?(\d\d)(?!\d|[T _-]\d\d:?\d\d)/g)]
    .map(([, year, month, day]) => `${year}-${month}-${day}`)
    .filter(isMonthEnd)
    .filter((date) => time === null || Math.abs(Date.parse(time.slice(0, 10)) - Date.parse(date)) > DAY);
}

function expectationOutcome(result: JsonObject): CheckOutcome {
  if (asObject(result.exception_info).raised_exception === true) return 'errored';
  if (result.success === true) return 'passed';
  if (result.success !== false) return 'errored';
  return /^(?:warning|info)$/i.test(asText(configOf(result).severity) ?? '') ? 'warned' : 'failed';
}

function thresholdOf(kwargs: JsonObject): string | null {
  const set = LIMITS.filter((key) => kwargs[key] !== undefined && kwargs[key] !== false);
  return set.map((key) => `${key} ${kwargs[key]}`).join(', ') || null;
}

function checkOf(result: JsonObject, targets: string[][], time: string | null, tableIsEmpty: boolean): ReadCheck {
  const name = typeOf(result) ?? 'unnamed expectation';
  const kwargs = asObject(configOf(result).kwargs);
  const figures = asObject(result.result);
  // On a table expectation, `column_list` is the expected layout, not what was checked.
  const named = name.startsWith('expect_table_')
    ? []
    : [kwargs.column, kwargs.column_A, kwargs.column_B, ...asArray(kwargs.column_list)];
  const columns = named.flatMap((column) => asText(column) ?? []);
  const outcome = expectationOutcome(result);
  const passed = outcome === 'passed';
  const rows = asCount(figures.element_count);
  const unexpected = asCount(figures.unexpected_count);
  const onlyNulls = rows !== null && rows > 0 && asCount(figures.missing_count) === rows;
  const noRows = rows === 0 || (tableIsEmpty && columns.length > 0);
  const layoutOnly = name === 'expect_column_to_exist';
  return readCheck({
    name,
    scope: columns.length > 0 && !layoutOnly ? 'column' : 'table',
    targets,
    columns,
    outcome,
    time,
    aliases: columns.map((column) => `${name}:${column}`),
    examined_nothing: passed && (noRows || onlyNulls),
    threshold: thresholdOf(kwargs),
    observed: asFigure(figures.observed_value),
    unexpected_count: unexpected,
    rows_checked: rows,
    notes: present(
      passed && noRows && 'It passed on no rows.',
      passed && onlyNulls && 'It passed on a column that holds only nulls.',
      passed && !!unexpected && CAVEATS.tolerance,
      passed &&
        !layoutOnly &&
        Object.keys(figures).length === 0 &&
        'The result does not say how many rows were examined.',
      kwargs.row_condition !== undefined && CAVEATS.condition,
    ),
  });
}

function showsNoRows(result: JsonObject): boolean {
  const figures = asObject(result.result);
  if (asObject(configOf(result).kwargs).row_condition !== undefined) return false;
  return figures.element_count === 0 || (!!typeOf(result)?.includes('table_row_count') && figures.observed_value === 0);
}

function readValidation({ name, member }: ReportDocument, validation: JsonObject): ReadReport {
  const meta = asObject(validation.meta);
  const run = asObject(meta.run_id);
  const batch = asObject(meta.batch_spec);
  const time = instantOf(meta.validation_time) ?? instantOf(run.run_time) ?? null;
  const table =
    asText(batch.table_name) && [batch.schema_name, batch.table_name].flatMap((part) => asText(part) ?? []).join('.');
  const target = table ?? asText(batch.path);
  const results = asArray(validation.results ?? validation.expectations).map(asObject);
  const empty = results.some(showsNoRows);
  const partial = batch.batch_identifiers !== undefined || batch.sampling_method !== undefined;
  const checks = results.map((result) => checkOf(result, target ? [[target]] : [], time, empty));
  for (const check of checks) check.notes.push(...present(partial && CAVEATS.partition, table && NO_SERVER));
  const evaluated = asCount(asObject(validation.statistics).evaluated_expectations) ?? checks.length;
  const [doubt = null] = present(
    evaluated !== checks.length && `it lists ${checks.length} results but counts ${evaluated}`,
    validation.success === false && !checks.some(isAdverse) && 'it is marked unsuccessful but lists no failure',
  );
  return {
    name,
    member,
    tool: 'great_expectations',
    toolVersion: asText(meta.great_expectations_version) ?? null,
    subject: asText(validation.suite_name) ?? asText(meta.expectation_suite_name) ?? null,
    time,
    periods: periodsOf(asText(run.run_name) ?? '', time),
    checks,
    notes: present(
      validation.expectations !== undefined &&
        "This is a checkpoint's description: it has no table or time, and shows errors as failures.",
    ),
    doubt,
    gaps: [],
  };
}

/** One report for each validation: a stored result holds one, a checkpoint's result any number. */
export function readGx(document: ReportDocument): ReadReport[] {
  const { body } = document;
  const inCheckpoint = [
    ...Object.values(asObject(body.run_results)).map((run) => asObject(run).validation_result),
    ...asArray(body.validation_results),
  ];
  const validations = isCheckpoint(body) && inCheckpoint.length > 0 ? inCheckpoint.map(asObject) : [body];
  return validations.map((validation) => readValidation(document, validation));
}
