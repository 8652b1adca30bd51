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
import { screenText } from '../catalog/strict-rules.js';

type Rules = Record<string, Rule>;

/** What is kept besides of a node, of its columns and of its configuration. */
type Extras = Partial<Record<'node' | 'column' | 'config', Rules>>;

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

function results(more: Rules): Rule {
  return fields({
    metadata,
    args: fields({ which: text, empty: flag, sample: presence, vars: period }, 'unnamed'),
    results: list(fields({ unique_id: text, status: text, failures: numeric, relation_name: text, timing, ...more })),
  });
}

export const DBT_RESULTS = results({});
export const DBT_RESULTS_OF_RUNS = results({ adapter_response: fields({ code: text, rows_affected: numeric }) });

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

function node(sql: Rule, extras: Extras): Rule {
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
    columns: keyed(fields({ name: text, ...extras.column })),
    depends_on: fields({ nodes: list(text) }),
    config: fields({
      enabled: flag,
      materialized: text,
      severity: text,
      warn_if: text,
      error_if: text,
      where: presence,
      ...extras.config,
    }),
    attached_node: text,
    column_name: text,
    test_metadata: fields({
      name: text,
      kwargs: fields({ column_name: text, model: text, combination_of_columns: list(text) }),
    }),
    freshness,
    ...extras.node,
  });
}

/** A model's SQL shows what it reads. The SQL of tests and hooks, and Python source, may list rows or secrets. */
export function dbtManifest(sql: Rule, extras: Extras = {}): Rule {
  const withSql = node(sql, extras);
  const withoutSql = node(nothing, extras);
  const nodes = keyed(
    depending(({ resource_type: type, language }) =>
      (type === 'model' || type === 'snapshot') && language !== 'python' ? withSql : withoutSql,
    ),
  );
  return fields({ metadata, nodes, sources: nodes, exposures: nodes, unit_tests: nodes });
}

const prose: Rule = (value, place, removed) =>
  typeof value === 'string' ? screenText(value, 'text', removed) : nothing(value, place, removed);
const account: Rule = (value, place, removed) =>
  typeof value === 'string' ? screenText(value, 'account', removed) : nothing(value, place, removed);
const owners: Rule = (value, place, removed) => (Array.isArray(value) ? list(account) : account)(value, place, removed);

const meta = fields({ owner: owners, term: text, glossary_term: text, contains_pii: flag, pii: flag }, 'unnamed');
const labels = { meta, tags: list(text) };

/** A manifest under `lineage.dbt` also gives checksums, and what the project says of its tables. */
export function dbtManifestOfRuns(sql: Rule): Rule {
  return dbtManifest(sql, {
    node: { ...labels, source_meta: meta, hook_writes: list(text), checksum: fields({ name: text, checksum: text }) },
    column: { ...labels, description: prose, config: fields(labels) },
    config: labels,
  });
}

const relations = keyed(
  fields({
    metadata: fields({ type: text, database: text, schema: text, name: text }),
    columns: keyed(fields({ name: text, type: text, index: numeric })),
  }),
);

export const DBT_CATALOG = fields({ metadata, nodes: relations, sources: relations });
