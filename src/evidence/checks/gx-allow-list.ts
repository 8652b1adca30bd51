import { asObject, asObjects, asText, isObject, type JsonObject } from '../../base/json.js';
import {
  depending,
  fields,
  flag,
  keyed,
  list,
  nothing,
  numeric,
  numericOrDated,
  presence,
  type Rule,
  text,
} from '../allow-list.js';

// A minimum, maximum, median or most common value is one row's value, so it is not among these.
const OBSERVES_AGGREGATE =
  /^(?:expect_table_(?:row|column)_count_to_(?:be_between|equal)|expect_column_(?:sum|mean|stdev|unique_value_count|proportion_of_\w+)_to_be_between|unexpected_rows_expectation)$/;

/** The expectation's settings: under `expectation_config`, or inline in what a checkpoint's `describe()` gives. */
export function configOf(result: JsonObject): JsonObject {
  return isObject(result.expectation_config) ? result.expectation_config : result;
}

export function typeOf(result: JsonObject): string | undefined {
  const config = configOf(result);
  return asText(config.type) ?? asText(config.expectation_type);
}

/** One flag, whether the information is flat or, as when a metric raises, keyed by metric. */
const exceptionInfo: Rule = (value, place, removed) => {
  if (!isObject(value)) return nothing(value, place, removed);
  const raised = [value, ...asObjects(Object.values(value))].some(
    (info) => info.raised_exception === true || asText(info.exception_message) !== undefined,
  );
  if (raised && Object.keys(value).join() !== 'raised_exception') removed.add(`${place}.*`);
  return { raised_exception: raised };
};

function expectation(aggregate: boolean): Rule {
  const config = {
    type: text,
    expectation_type: text,
    severity: text,
    kwargs: fields({
      column: text,
      column_A: text,
      column_B: text,
      column_list: list(text),
      min_value: numericOrDated,
      max_value: numericOrDated,
      strict_min: flag,
      strict_max: flag,
      mostly: numeric,
      value: aggregate ? numeric : presence,
      value_set: presence,
      regex: presence,
      row_condition: presence,
    }),
  };
  return fields({
    ...config,
    expectation_config: fields(config),
    success: flag,
    exception_info: exceptionInfo,
    result: fields({
      element_count: numeric,
      missing_count: numeric,
      unexpected_count: numeric,
      observed_value: aggregate ? numeric : nothing,
    }),
  });
}

const AGGREGATE = expectation(true);
const OTHER = expectation(false);
const results = list(depending((result) => (OBSERVES_AGGREGATE.test(typeOf(result) ?? '') ? AGGREGATE : OTHER)));

const validation = fields({
  success: flag,
  suite_name: text,
  statistics: fields({
    evaluated_expectations: numeric,
    successful_expectations: numeric,
    unsuccessful_expectations: numeric,
  }),
  results,
  expectations: results,
  meta: fields({
    great_expectations_version: text,
    expectation_suite_name: text,
    validation_time: text,
    run_id: fields({ run_name: text, run_time: text }),
    batch_spec: fields({
      schema_name: text,
      table_name: text,
      path: text,
      batch_identifiers: presence,
      sampling_method: presence,
    }),
  }),
});

// The keys of `run_results` end in a batch id, which may hold partition values.
const runResults: Rule = (value, place, removed) => {
  const numbered = Object.fromEntries(Object.values(asObject(value)).map((run, index) => [index + 1, run]));
  return keyed(fields({ validation_result: validation }))(numbered, place, removed);
};

const checkpoint = fields({ success: flag, run_results: runResults, validation_results: list(validation) });

export function isCheckpoint(body: JsonObject): boolean {
  return isObject(body.run_results) || Array.isArray(body.validation_results);
}

export const GX_DOCUMENT = depending((body) => (isCheckpoint(body) ? checkpoint : validation));
