import { wordSet } from '../../../base/collections.js';

const NUMBERS = `
  abs acos asin atan atan2 bround cbrt ceil ceiling cos cosh cot degrees div div0 div0null e exp factorial floor
  ieee_divide is_finite is_inf is_infinite is_nan isfinite isnan isnumeric ln log log10 log1p log2 mod nanvl negative pi
  pmod positive pow power radians rand random remainder rint round safe_add safe_divide safe_multiply safe_negate
  safe_subtract sign signum sin sinh sqrt square tan tanh trim_scale trunc truncate try_add try_divide try_multiply
  try_subtract width_bucket bitand bitor bitxor bitwise_and bitwise_or bitwise_xor`;

const CHOICES = `
  choose coalesce decode equal_null greatest greatest_ignore_nulls if iff ifnull iif isnotnull isnull least
  least_ignore_nulls lnnvl nullif nullifzero num_nonnulls num_nulls nvl nvl2 try value zeroifnull`;

const CONVERSIONS = `
  bigint boolean cast char convert dec decfloat decimal double float format format_number int integer numeric
  parse_bignumeric parse_numeric real safe_cast smallint str string to_binary_double to_boolean to_char to_decimal
  to_double to_number to_numeric to_varchar to_variant try_cast try_convert try_to_boolean try_to_date try_to_decimal
  try_to_double try_to_number try_to_numeric try_to_timestamp typeof varchar varchar_format`;

const TEXTS = `
  ascii base64 bit_length btrim char_length character_length charindex checksum chr concat concat_ws contains crc32
  datalength digits encode ends_with endswith farm_fingerprint format_string from_hex from_utf8 hash hashbytes hex index
  initcap instr lcase left len length levenshtein locate lower lpad ltrim md5 md5_hex normalize octet_length oreplace
  otranslate overlay patindex position posstr regexp_contains regexp_count regexp_extract regexp_extract_all regexp_instr
  regexp_like regexp_match regexp_replace regexp_split regexp_split_to_array regexp_substr repeat replace replicate
  reverse right rlike rpad rtrim sha sha1 sha2 sha256 sha512 soundex space split split_part standard_hash starts_with
  startswith strip strpos strtok stuff substr substring substring_index to_base64 to_hex to_utf8 translate trim ucase
  unhex unicode upper xxhash64 gen_random_uuid generate_uuid newid sys_guid uuid uuid_string`;

const DATES = `
  add_months age at_timezone clock_timestamp convert_timezone curdate current_date current_datetime current_time
  current_timestamp date date_add date_bin date_diff date_format date_from_parts date_parse date_part date_sub
  date_trunc dateadd datediff datediff_big datefromparts datename datepart datetime datetime_add datetime_diff
  datetime_sub datetime_trunc datetrunc day day_of_month day_of_week day_of_year dayname dayofmonth dayofweek dayofyear
  days eomonth extract format_date format_datetime format_timestamp from_iso8601_date from_iso8601_timestamp
  from_unixtime from_utc_timestamp getdate getutcdate hour isdate julian_day justify_days last_day last_day_of_month
  make_date make_interval make_timestamp minute month monthname months_between next_day now numtodsinterval
  numtoyminterval parse_date parse_datetime parse_timestamp quarter second statement_timestamp str_to_date strftime
  strptime sysdate sysdatetime systimestamp sysutcdatetime utc_date utc_timestamp
  time timeadd timediff timestamp timestamp_add timestamp_diff timestamp_sub
  timestamp_trunc timestampadd timestampdiff timezone to_date to_iso8601 to_time to_timestamp to_timestamp_ltz
  to_timestamp_ntz to_timestamp_tz to_unixtime to_utc_timestamp today transaction_timestamp unix_date unix_timestamp
  week weekday weekofyear year`;

const SUMMARIES = `
  any_value approx_count_distinct approx_distinct approx_percentile approx_quantiles arbitrary arg_max arg_min array_agg
  avg bit_and bit_or bool_and bool_or booland_agg boolor_agg collect_list collect_set corr count count_big count_if
  countif covar_pop covar_samp every first group_concat json_agg json_object_agg jsonb_agg jsonb_object_agg kurtosis
  last listagg logical_and logical_or map_agg max max_by mean median min min_by mode object_agg percentile
  percentile_approx percentile_cont percentile_disc quantile_cont quantile_disc regr_intercept regr_r2 regr_slope
  skewness std stddev stddev_pop stddev_samp stdev stdevp string_agg sum try_avg try_sum var var_pop var_samp variance
  varp cume_dist dense_rank first_value lag last_value lead nth_value ntile percent_rank rank ratio_to_report row_number
  cube grouping grouping_id rollup csum mavg mdiff msum`;

const COLLECTIONS = `
  aggregate all any array array_append array_cat array_concat array_construct array_contains array_distinct
  array_except array_intersect array_join array_length array_max array_min array_position array_remove array_size
  array_sort array_to_string array_union arrays_zip cardinality element_at filter from_json generate_array
  generate_date_array get get_json_object get_path json_array json_array_length json_build_array json_build_object
  json_extract json_extract_path json_extract_path_text json_extract_scalar json_format json_object json_parse
  json_query json_value jsonb_array_length jsonb_build_array jsonb_build_object jsonb_extract_path
  jsonb_extract_path_text map map_from_arrays map_keys map_values named_struct object_construct offset ordinal
  parse_json reduce row row_to_json safe_offset safe_ordinal sequence size slice some sort_array string_to_array struct
  to_json to_json_string to_jsonb transform try_element_at try_parse_json zip zip_with`;

const ROWS = `
  unnest explode explode_outer posexplode posexplode_outer inline inline_outer stack flatten generate_series
  generate_subscripts split_to_table string_to_table regexp_split_to_table regexp_matches
  json_each jsonb_each json_each_text jsonb_each_text json_array_elements jsonb_array_elements
  json_array_elements_text jsonb_array_elements_text json_object_keys jsonb_object_keys
  json_to_record jsonb_to_record json_to_recordset jsonb_to_recordset`;

/** Built-in functions that turn their arguments into rows and read no table. */
export const ROW_MAKERS = wordSet(ROWS);

/**
 * Built-in functions, in lower case, whose result comes from their arguments, the clock or chance.
 * None reads or changes a table or a setting, and none takes a credential.
 */
export const KNOWN_FUNCTIONS = wordSet(NUMBERS, CHOICES, CONVERSIONS, TEXTS, DATES, SUMMARIES, COLLECTIONS, ROWS);
