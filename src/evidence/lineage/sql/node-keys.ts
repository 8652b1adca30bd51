import type { JsonObject } from '../../../base/json.js';
import { isPresent } from './syntax-tree.js';

const SET_OPERATION = 'left right all distinct with order_by limit offset distribute_by sort_by cluster_by by_name';

/** For each kind of node, the keys that are followed or that change no value. Any other key is not traced. */
const KEYS = {
  select: `expressions from joins lateral_views where_clause group_by having qualify order_by limit offset fetch top
    distinct distinct_on with windows into distribute_by cluster_by sort_by hint locks qualify_after_window option`,
  union: SET_OPERATION,
  intersect: SET_OPERATION,
  except: SET_OPERATION,
  subquery: `this alias column_aliases alias_explicit_as alias_keyword order_by limit offset distribute_by sort_by
    cluster_by lateral modifiers_inside`,
  values: 'expressions alias column_aliases',
  with: 'ctes recursive',
  cte: 'alias this columns materialized alias_first',
  table: 'name schema catalog alias alias_explicit_as column_aliases only hints',
  join: `this on using kind use_inner_keyword use_outer_keyword deferred_condition join_hint match_condition
    nesting_group directed`,
  star: 'table except replace rename',
  pivot: 'this expressions fields alias alias_columns default_on_null',
  unpivot: `this value_column name_column columns alias alias_columns value_column_parenthesized include_nulls
    extra_value_columns`,

  insert: `table columns values query overwrite partition returning on_conflict with alias alias_explicit_as
    default_values by_name hint`,
  multitable_inserts: 'expressions kind source',
  update: 'table hint set from_clause from_joins where_clause returning with from_before_set',
  delete: 'table hint alias alias_explicit_as using where_clause with returning tables joins no_from',
  merge: 'this using on whens with_ returning',
  truncate: 'target table if_exists extra_tables identity restrict cascade',
  create_table: `name columns constraints if_not_exists temporary or_replace table_modifier as_select
    as_select_parenthesized clone_source is_copy shallow_clone deep_clone with_properties with_data with_statistics
    teradata_indexes with_cte properties mysql_table_options copy_grants`,
  create_view: `name columns query or_replace or_alter materialized temporary secure security security_sql_style
    security_after_name query_parenthesized copy_grants comment tags options no_schema_binding auto_refresh build refresh`,
  cache: 'table lazy options query',
  column_definition: `name data_type nullable default primary_key primary_key_order unique auto_increment comment
    constraints constraint_order format title compress character_set casespecific auto_increment_start
    auto_increment_increment auto_increment_order unsigned unique_constraint_name not_null_constraint_name
    primary_key_constraint_name check_constraint_name options no_type encoding`,
};

const UNDERSTOOD = new Map(Object.entries(KEYS).map(([kind, keys]) => [kind, new Set(keys.split(/\s+/))]));
const ANNOTATION = /comments$|^span$|^inferred_type$/;

/** Words for the first key of a node that is not understood, such as `SELECT with "connect"`. */
export function strangeKey(kind: string, body: JsonObject): string | undefined {
  const keys = UNDERSTOOD.get(kind);
  const key = Object.keys(body).find((each) => !keys?.has(each) && !ANNOTATION.test(each) && isPresent(body[each]));
  return key && `${kind.toUpperCase()} with "${key}"`.replaceAll('_', ' ');
}
