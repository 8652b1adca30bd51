import { wordSet } from '../../../base/collections.js';
import { screenCall, screenCommand, screenDefinition, screenSetting } from './commands.js';
import { type Cuts, REMOVED_STRING } from './cuts.js';
import { screenBackticks } from './literals.js';
import type { Piece } from './pieces.js';
import { screenQuery } from './queries.js';

type Form = 'query' | 'definition' | 'setting' | 'call' | 'command' | 'unknown';

const QUERIES = wordSet('select sel with insert ins update upd delete del merge upsert replace values from table (');
const DEFINITIONS = wordSet(`
  drop truncate rename analyze analyse vacuum optimize msck refresh collect comment grant revoke use lock locking
  begin start bt et end commit rollback abort savepoint release if else elsif while loop for return go cache uncache
  discard checkpoint reindex cluster database compute invalidate save exception null`);
const COMMANDS = wordSet(`
  create alter copy unload load export import attach detach install put get explain show describe desc pragma prepare
  do backup restore bulk open close fetch print raise raiserror throw reset unset`);
const OBJECTS = wordSet('table view index schema sequence statistics procedure proc function macro');
const MODIFIERS = wordSet(`
  or replace alter temp temporary global local private volatile multiset set transient unlogged external foreign
  materialized secure dynamic recursive unique clustered nonclustered columnstore bitmap force editionable iceberg`);
// SQL Server needs no semicolon between statements, so these words start one wherever they stand.
const STARTS_STATEMENT = wordSet('exec execute create alter grant declare');
const STARTS_QUERY = wordSet('select sel insert update delete merge values');
const BEGUN = wordSet('tran transaction work atomic try catch');
const BLOCK = /^\$\w*\$\s*(?:begin|declare|select|with|insert|update|delete|merge|create|truncate)\b/i;

function formOf(pieces: readonly Piece[], at: number): Form {
  const word = pieces[at]?.word ?? '';
  if (word === 'create' || word === 'alter' || word === 'replace') {
    let next = at + 1;
    while (MODIFIERS.has(pieces[next]?.word ?? '')) next++;
    if (OBJECTS.has(pieces[next]?.word ?? '')) return 'definition';
  }
  if (QUERIES.has(word)) return 'query';
  if (word === 'set' || word === 'declare') return 'setting';
  if (word === 'exec' || word === 'execute' || word === 'call') return 'call';
  if (DEFINITIONS.has(word)) return 'definition';
  // In a block, a variable is declared or given a value with no keyword before it.
  if (pieces.some((piece, next) => piece.word === ':' && pieces[next + 1]?.word === '=')) return 'setting';
  return COMMANDS.has(word) ? 'command' : 'unknown';
}

function startsQuery(pieces: readonly Piece[], at: number): boolean {
  const { word = '', inside = [] } = pieces[at] ?? {};
  if (/^(?:grant|revoke|on|,)$/.test(pieces[at - 1]?.word ?? '')) return false;
  if (word === 'with')
    return pieces.slice(at + 2, at + 5).some((piece) => piece.word === 'as') && !pieces[at + 1]?.inside[0];
  if (word === '(')
    return STARTS_QUERY.has(inside[0]?.word ?? '') || inside[0]?.word === 'with' || startsQuery(inside, 0);
  return STARTS_QUERY.has(word);
}

/** The form of the part that starts at `at`, or nothing where the part before it goes on. */
function nextForm(pieces: readonly Piece[], at: number, form: Form): Form | undefined {
  const word = pieces[at]?.word ?? '';
  const before = pieces[at - 1]?.word ?? '';
  if (form === 'command' || form === 'unknown' || before === '.') return undefined;
  const isColumn = form === 'query' && /^(?:as|select|,|by|where|and)$/.test(before);
  const isClause = word === 'alter' && (before === 'or' || pieces[0]?.word === 'alter');
  if (STARTS_STATEMENT.has(word) && pieces[at + 1]?.word !== '.' && !isColumn && !isClause) return formOf(pieces, at);
  if (form === 'query') {
    const setsVariable = word === 'set' && pieces[at + 1]?.word.startsWith('@');
    if (setsVariable) return 'setting';
    const opensOptions = word === 'settings' && pieces[at + 2]?.word === '=';
    return opensOptions ? 'command' : undefined;
  }
  if (before === 'begin' && BEGUN.has(word)) return undefined;
  if (form === 'definition' && /^(?:begin|then|else|loop)$/.test(before)) return formOf(pieces, at);
  if (word === 'begin' && form === 'setting') return 'definition';
  return startsQuery(pieces, at) && (form === 'definition' || word !== '(') ? 'query' : undefined;
}

function screenPart(form: Form, pieces: readonly Piece[], cuts: Cuts): void {
  const [first, second] = pieces;
  const end = pieces.at(-1)?.end ?? 0;
  if (form === 'query') screenQuery(pieces, cuts);
  else if (form === 'definition') screenDefinition(pieces, cuts);
  else if (form === 'setting') screenSetting(pieces, cuts);
  else if (form === 'call') screenCall(pieces, cuts);
  else if (form === 'command') screenCommand(pieces, cuts);
  else if (first && !/^[a-z]{1,12}$/.test(first.word)) cuts.replace(first.start, end, REMOVED_STRING, 'literals');
  else if (second) cuts.replace(first?.end ?? 0, end, ` ${REMOVED_STRING}`, 'literals');
}

/** The body of a procedure or block that is written in SQL, between dollar quotes. */
function blockOf(pieces: readonly Piece[]): Piece | undefined {
  const runsBlock = (word: string) => /^(?:do|immediate|procedure|function)$/.test(word);
  if (!pieces.slice(0, 5).some(({ word }) => runsBlock(word))) return undefined;
  return pieces.find(({ type, text }) => type === 'string' && BLOCK.test(text));
}

/** Screens each part of a statement by its form. Returns the block within it, which is left to the caller. */
export function screenStatement(statement: readonly Piece[], cuts: Cuts): Piece | undefined {
  screenBackticks(statement, cuts);
  const block = blockOf(statement);
  const pieces = block ? statement.filter((piece) => piece !== block) : statement;
  let form = formOf(pieces, 0);
  let start = 0;
  for (let at = 1; at < pieces.length; at++) {
    const next = nextForm(pieces, at, form);
    if (!next) continue;
    screenPart(form, pieces.slice(start, at), cuts);
    form = next;
    start = at;
  }
  screenPart(form, pieces.slice(start), cuts);
  return block;
}
