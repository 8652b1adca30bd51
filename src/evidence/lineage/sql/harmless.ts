import type { Dialect } from './dialects.js';
import { leadingMatch, NAME } from './rewording.js';
import { holdsWord, type Token } from './tokens.js';

const HOUSEKEEPING = [
  String.raw`(?:BEGIN|COMMIT|END)(?: (?:TRAN|TRANSACTION|WORK)(?: \w+)?)?$`,
  '(?:BEGIN|START)(?: TRANSACTION)? (?:ISOLATION|READ)|START TRANSACTION$|BT$|ET$|GO$|NULL$|/$',
  String.raw`(?:RELEASE )?SAVEPOINT \S+$`,
  'VACUUM|ANALY[SZ]E|OPTIMIZE|MSCK|LOCK|REFRESH TABLE|COMMENT ON|COLLECT STAT(?:S|ISTICS)',
  'CREATE (?:UNIQUE )?INDEX ON',
  `UPDATE STATISTICS ${NAME}(?: WITH FULLSCAN)?$`,
  "(?:PRINT|RAISE NOTICE) '$|USE (?:WAREHOUSE|ROLE)|LANGUAGE (?:SQL|PLPGSQL)$",
].join('|');

const SET = '^(?:alter session|set)(?: set| session| local)? ';

/** Settings that change neither what a name means nor which rows a statement writes. */
const SETTINGS = new RegExp(
  `${SET}(?:${[
    'nocount|xact_abort|ansi_nulls|ansi_warnings|ansi_padding|arithabort|quoted_identifier on|dateformat|datefirst',
    String.raw`transaction|role|constraints|time ?zone|datestyle|application_name|client_\w+|\w+_timeout\w*|\w*work_mem`,
    String.raw`enable_\w+|max_parallel_\w+|synchronous_commit|jit|query_(?:tag|band|group|max_\w+)|nls_\w+|app\.\w+`,
    '(?:enable|force) parallel|join_distribution_type',
    String.raw`spark\.sql\.(?:shuffle|adaptive|session|autoBroadcastJoinThreshold|sources\.partitionOverwriteMode)|mapred|mapreduce|tez`,
    String.raw`hive\.(?:exec|execution|auto|merge|vectorized)`,
  ].join('|')})\\b`,
  'i',
);

const HOME = new RegExp(`^(?:use|database) |${SET}(?:search_path|(?:current[ _])?schema|catalog)\\b`, 'i');

// Without its semicolon, a harmless statement would hide the next one.
const WORKING_WORDS = 'SELECT INSERT UPDATE DELETE MERGE TRUNCATE CREATE DROP CALL EXEC EXECUTE ROLLBACK'.split(' ');

const WHOLE_SETTING = String.raw`SET (?:\w+(?: , \w+)* \S+|TRANSACTION ISOLATION LEVEL \w+(?: \w+)?)$`;

function textOf(tokens: readonly Token[]): string {
  const texts = tokens.slice(0, 12).map(({ lead, text }) => (lead ? ` ${text}` : text));
  return texts.join('').trim();
}

/** Whether a statement is known by its words to change no value. */
export function isHarmless(tokens: readonly Token[], { grammar }: Dialect): boolean {
  if (holdsWord(tokens.slice(1), WORKING_WORDS)) return false;
  if (grammar === 'tsql' && tokens[0]?.word === 'SET' && leadingMatch(tokens, WHOLE_SETTING) === 0) return false;
  return leadingMatch(tokens, HOUSEKEEPING) > 0 || SETTINGS.test(textOf(tokens));
}

/** Whether a statement chooses the database or schema in which later names are looked up. */
export function choosesSchema(tokens: readonly Token[]): boolean {
  return HOME.test(textOf(tokens)) && !holdsWord(tokens, WORKING_WORDS);
}
