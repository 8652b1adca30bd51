import {
  dated,
  depending,
  fields,
  flag,
  keyed,
  list,
  nothing,
  numeric,
  presence,
  type Rule,
  text,
} from '../allow-list.js';

const period = fields({ reporting_date: dated, reference_date: dated }, 'unnamed');

const metadata = fields({
  dbt_schema_version: text,
  dbt_version: text,
  generated_at: text,
  invocation_id: text,
  project_name: text,
  adapter_type: text,
  env: period,
});

const timing = list(fields({ name: text, started_at: text, completed_at: text }));
const age = fields({ count: numeric, period: text });
const freshness = fields({ warn_after: age, error_after: age, filter: presence });

export const DBT_RESULTS = fields({
  metadata,
  args: fields({ which: text, empty: flag, sample: presence, vars: period }, 'unnamed'),
  results: list(fields({ unique_id: text, status: text, failures: numeric, relation_name: text, timing })),
});

export const DBT_FRESHNESS = fields({
  metadata,
  results: list(
    fields({
      unique_id: text,
      status: text,
      snapshotted_at: text,
      max_loaded_at_time_ago_in_s: numeric,
      criteria: freshness,
    }),
  ),
});

function node(sql: Rule): Rule {
  return fields({
    resource_type: text,
    name: text,
    package_name: text,
    original_file_path: text,
    fqn: list(text),
    database: text,
    schema: text,
    alias: text,
    identifier: text,
    source_name: text,
    relation_name: text,
    language: text,
    compiled_code: sql,
    compiled_sql: sql,
    columns: keyed(fields({ name: text })),
    depends_on: fields({ nodes: list(text) }),
    config: fields({
      enabled: flag,
      materialized: text,
      severity: text,
      warn_if: text,
      error_if: text,
      where: presence,
    }),
    attached_node: text,
    column_name: text,
    test_metadata: fields({
      name: text,
      kwargs: fields({ column_name: text, model: text, combination_of_columns: list(text) }),
    }),
    freshness,
  });
}

/** A model's SQL shows what it reads. The SQL of tests and hooks, and Python source, may list rows or secrets. */
export function dbtManifest(sql: Rule): Rule {
  const withSql = node(sql);
  const withoutSql = node(nothing);
  const nodes = keyed(
    depending(({ resource_type: type, language }) =>
      (type === 'model' || type === 'snapshot') && language !== 'python' ? withSql : withoutSql,
    ),
  );
  return fields({ metadata, nodes, sources: nodes, exposures: nodes, unit_tests: nodes });
}

const relations = keyed(
  fields({
    metadata: fields({ type: text, database: text, schema: text, name: text }),
    columns: keyed(fields({ name: text, type: text, index: numeric })),
  }),
);

export const DBT_CATALOG = fields({ metadata, nodes: relations, sources: relations });
