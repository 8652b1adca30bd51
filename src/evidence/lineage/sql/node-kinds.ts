import { wordSet } from '../../../base/collections.js';

export const AGGREGATES = wordSet(`
  aggregate_function count count_if sum sum_if avg min max median mode first last any_value stddev stddev_pop
  stddev_samp variance var_pop var_samp skewness corr covar_pop covar_samp approx_distinct approx_count_distinct
  approx_percentile approx_quantile percentile percentile_cont percentile_disc quantile logical_and logical_or
  array_agg array_concat_agg array_unique_agg string_agg list_agg group_concat json_array_agg json_object_agg
  j_s_o_n_array_agg j_s_o_n_object_agg j_s_o_n_b_object_agg bitwise_and_agg bitwise_or_agg bitwise_xor_agg
  arg_max arg_min
`);

/** Nodes whose result is made of their operands and of nothing else. A node on no list leaves a column unresolved. */
export const OPERATIONS = wordSet(`
  literal boolean null var placeholder data_type interval interval_span paren annotated alias ordered tuple
  function named_argument cast try_cast safe_cast convert collation if_func nvl2
  and or xor not neg add sub mul div mod mod_func int_div power eq neq lt lte gt gte null_safe_eq null_safe_neq
  is is_null is_true is_false is_json equal_null in any all between overlaps like i_like similar_to glob
  bitwise_and bitwise_or bitwise_xor bitwise_not bitwise_left_shift bitwise_right_shift
  coalesce nvl if_null null_if nullif greatest least abs sign round floor ceil trunc_func sqrt cbrt ln log exp pi
  random rand radians degrees sin cos tan asin acos atan atan2 is_nan is_inf width_bucket
  safe_add safe_subtract safe_multiply safe_divide to_number to_char to_double to_boolean typeof
  concat concat_ws d_pipe substring upper lower initcap length trim l_trim r_trim reverse replace left right repeat
  lpad rpad pad split split_part overlay position str_position contains starts_with ends_with translate ascii chr
  char_func hex lower_hex unhex encode s_h_a s_h_a2 m_d5_digest uuid levenshtein soundex normalize
  regexp_like regexp_i_like regexp_replace regexp_extract regexp_extract_all regexp_count regexp_instr regexp_split
  current_date current_time current_timestamp current_timestamp_l_t_z current_datetime localtime localtimestamp
  current_user session_user current_schema date time timestamp datetime year quarter month week day hour minute second
  day_of_week day_of_week_iso day_of_month day_of_year week_of_year epoch epoch_ms extract at_time_zone convert_timezone
  date_add date_sub date_diff date_trunc timestamp_trunc timestamp_add timestamp_sub timestamp_diff add_months
  months_between last_day next_day to_date to_timestamp make_date make_timestamp make_interval date_from_parts
  date_format format_date from_unixtime unix_timestamp unix_to_time time_to_unix time_to_str str_to_date str_to_time
  array array_func array_length array_size cardinality array_contains array_position array_append array_prepend
  array_concat array_distinct array_sort array_reverse array_join array_to_string array_union array_except array_remove
  array_intersect array_flatten array_filter array_transform array_slice array_contains_all array_contained_by
  array_overlaps string_to_array subscript element_at unnest explode explode_outer sequence generate_series
  struct struct_func struct_extract named_struct map_func map_keys map_values map_from_arrays map_from_entries map_concat
  json_extract json_extract_scalar json_extract_path json_query json_value json_object json_array json_array_length
  json_keys json_type parse_json to_json j_s_o_n_extract j_s_o_n_extract_scalar j_s_o_n_object j_s_o_n_array
  j_s_o_n_value j_s_o_n_b_extract j_s_o_n_b_extract_scalar j_s_o_n_b_contains j_s_o_n_format
  row_number rank dense_rank percent_rank cume_dist n_tile ntile lead lag first_value last_value nth_value grouping
  cube rollup grouping_sets
`);

/** Functions whose first argument can be a bare unit, which the parser takes for a column in some dialects. */
export const UNIT_FIRST = wordSet('dateadd date_add datediff date_diff timestampadd timestampdiff');
export const UNITS = wordSet('year quarter month week day dayofyear hour minute second millisecond microsecond');

/** Reserved words that the parser may take for columns. */
export const SESSION_VALUES = wordSet(`
  current_user session_user system_user current_role current_catalog current_schema current_path
  current_date current_time current_timestamp localtime localtimestamp
`);

/** Words that mean the clock, with the dialects in which they do. */
export const CLOCK_WORDS: ReadonlyMap<string, string[]> = new Map([
  ['sysdate', ['oracle', 'redshift', 'db2', 'teradata', 'generic']],
  ['systimestamp', ['oracle', 'db2', 'generic']],
  ['current_datetime', ['bigquery']],
  ['utc_date', ['mysql']],
  ['utc_timestamp', ['mysql']],
]);

/** Statements that put no value into any column. */
export const WRITING_NO_VALUES = wordSet(`
  grant revoke describe show create_index drop_index alter_index create_schema create_database drop_table drop_view
  create_sequence drop_sequence create_type create_function drop_function uncache
`);

/** How the statements that are given to the parser can begin. */
export const FIRST_WORDS = wordSet(`
  ( SELECT WITH VALUES FROM INSERT UPDATE DELETE MERGE TRUNCATE CREATE REPLACE ALTER DROP GRANT REVOKE DESCRIBE SHOW
  CACHE UNCACHE
`);

/** Words of the grammar that the library's tokens give as names, and that its tree holds in another form. */
export const SYNTAX_WORDS = wordSet(`
  years quarters months weeks days hours minutes seconds year quarter month week day hour minute second millisecond
  microsecond dayofweek dayofyear dow doy epoch yy yyyy qq mm dd wk ww hh mi ss
  int2 int4 int8 int64 float4 float8 float64 bool integer numeric number dec string varchar2 nvarchar2 character varying
  precision double real timestamptz timestamp_ntz without zone local max bytes long
  current_date current_time current_timestamp localtime localtimestamp current_user session_user
  temp temporary data no materialized matched source target conflict nothing do excluded name value mod div minus
  include exclude nulls sets rename swap clone shallow deep stored lazy copy grants secure options partitioned
  tblproperties location generated always identity start increment unknown both leading trailing at of share
  dense_rank siblings others ties ordinality recursive overwrite apply percent next only array
`);
