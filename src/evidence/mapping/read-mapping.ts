import { distance } from 'fastest-levenshtein';
import { toDecimal } from '../../base/decimal.js';
import { EvidenceError } from '../../base/errors.js';
import { asArray, asObject, isObject, type JsonObject } from '../../base/json.js';
import { requireWithin } from '../../base/limits.js';
import { localName } from '../../base/names.js';
import type { InputFile } from '../../base/source-file.js';
import { decodeText } from '../../base/text.js';
import { parseTypedDocument } from '../../base/typed-document.js';
import { type Cell, formatCell, parseCell } from '../../format/cell.js';
import type { DeclaredAlias, DeclaredHop, Keys, MappingFileEntry } from '../../format/generated/types.js';
import { conform } from '../../format/schemas.js';
import type { Mapping, MappingEntry } from './mapping.js';
import { isMappingTable, MAPPING_LAYOUT, readMappingTable } from './mapping-table.js';
import { CODE_PLACEHOLDERS, keysIn, textsOf } from './placeholders.js';
import { slipIn } from './rule-slips.js';

export type { Mapping, MappingEntry };

export const NO_MAPPING: Mapping = { entries: [], origins: [], hops: [], aliases: [], ties: [], layers: undefined };

const TOP_KEYS = ['version', 'mappings', 'origins', 'hops', 'aliases', 'reports', 'layers'];
const ENTRY_KEYS = Object.keys(MAPPING_LAYOUT.columns);

const NEAR_WORDS = /^(team|stale)$/i;
const AXES = ['row', 'column', 'sheet'] as const;
const EVERY_CELL = /^\s*\*\s*$/;
/** Keys have capitals in their names, but for the two that mark a fact of another entity or date. */
const KEY_NAME = /^(?:entity|period|(?=.*[A-Z])\w+)$/;
const NARROWING_KEY = /^(keys?|filter|q[A-Z]{3,4}|eba_dim[\w.]*:.*)$/;
const SWITCHED_OFF = /^(?:is[ _]?)?(?:(?:enabled|active)=(?:false|no?|0)|(?:disabled|inactive)=(?:true|y|yes|1))$/i;

function invalid(place: string, problem: string): EvidenceError {
  return new EvidenceError('INPUT_UNREADABLE', `${place}: ${problem}.`);
}

/** Files carry keys for other tools, but a misspelt `dimensions` or `scale` would change an answer unnoticed. */
function refuseMisspellings(value: JsonObject, known: string[], place: string): void {
  for (const key of Object.keys(value).filter((name) => !known.includes(name) && !NEAR_WORDS.test(name))) {
    const meant = known.find(
      (name) => value[name] === undefined && distance(name, key.toLowerCase()) <= (name.length > 6 ? 2 : 1),
    );
    if (meant) throw invalid(place, `"${key}" is not a key of the mapping. Write "${meant}"`);
  }
}

/** A key that is meant to narrow an entry must not be passed over, since the entry would claim other facts too. */
function refuseNarrowing(written: object, cell: Cell | null, place: string): void {
  for (const key of Object.keys(written)) {
    if (NARROWING_KEY.test(key))
      throw invalid(place, `"${key}" is not a key of the mapping. Name keys and members under "dimensions"`);
    const axis = AXES.find((name) => name === key.toLowerCase());
    if (axis && cell && cell[axis] === undefined)
      throw invalid(place, `"${key}" is not a key of the mapping. Write the whole cell, like C 01.00 r0020 c0010`);
  }
}

function refuseSwitchedOff(written: object, place: string): void {
  for (const [key, value] of Object.entries(written)) {
    if (typeof value === 'string' && SWITCHED_OFF.test(`${key}=${value.trim()}`))
      throw invalid(place, `"${key}" is not a key of the mapping, and the entry would count. Remove the entry`);
  }
}

/** A misspelt placeholder would pass for a key that no fact has, and be empty for all of them. */
function refuseUnknownPlaceholders(texts: string[], place: string): void {
  const isUnknown = (name: string) => !KEY_NAME.test(name) || CODE_PLACEHOLDERS.includes(name.toLowerCase());
  const unknown = texts.flatMap(keysIn).find(isUnknown);
  if (unknown === undefined) return;
  const known = CODE_PLACEHOLDERS.map((name) => `{${name}}`).join(', ');
  throw invalid(place, `{${unknown}} is not a placeholder. Write ${known}, or a key such as {qINC}`);
}

/** YAML reads `row_code: {row}` without quotes as a map, and `sheet:` as no value at all. */
function whereOf({ where = {} }: MappingFileEntry): Keys {
  const textOf = (value: unknown): string =>
    isObject(value) ? `{${Object.keys(value).join()}}` : String(value ?? '').trim();
  return Object.fromEntries(Object.entries(where).map(([column, value]) => [column.trim(), textOf(value)]));
}

function entryOf(written: MappingFileEntry, place: string): MappingEntry {
  const everyCell = EVERY_CELL.test(written.cell ?? '');
  const cell = written.cell === undefined || everyCell ? null : parseCell(written.cell);
  if (cell === undefined)
    throw invalid(place, `"${written.cell}" is not a cell. Write it like C 01.00 r0020 c0010, or C 28.00 *`);
  refuseNarrowing(written, cell, place);
  refuseSwitchedOff(written, place);
  const subject = cell ? formatCell(cell) : (written.datapoint ?? written.concept_id);
  if (!subject && !everyCell) throw invalid(place, 'the entry names no fact. Add cell, datapoint or concept_id');
  const scale = toDecimal(String(written.scale ?? 1));
  if (!scale || scale === '0')
    throw invalid(place, `the scale "${written.scale}" is not a number other than 0. Write it like 1000 or 0.01`);
  if (!written.source_table.trim() || !written.source_column.trim())
    throw invalid(place, 'source_table or source_column is blank. Name the mart table and its column');
  const dimensions = Object.entries(written.dimensions ?? {}).map(([name, to]) => [localName(name).trim(), to.trim()]);
  if (new Set(dimensions.map(([name]) => name)).size < dimensions.length)
    throw invalid(place, 'a dimension is named twice. Keep one');
  const parts = [cell?.row, cell?.column, cell?.sheet];
  const isPattern = cell !== null && (/(^|\s)\*/.test(written.cell ?? '') || parts.includes('*') || !cell.column);
  const mart = { table: written.source_table.trim(), column: written.source_column.trim(), where: whereOf(written) };
  const slip = slipIn(written, ENTRY_KEYS, mart);
  if (slip) throw invalid(place, slip);
  refuseUnknownPlaceholders(textsOf(mart), place);
  return {
    subject: isPattern ? `${subject} *` : (subject ?? '*'),
    cell,
    isPattern: isPattern || !subject,
    datapoint: written.datapoint?.trim().toLowerCase() ?? null,
    concept: written.concept_id?.trim() ?? null,
    dimensions: Object.fromEntries(dimensions),
    ...mart,
    scale,
    label: written.label || null,
    term: written.term || null,
    unit: written.unit || null,
    decimals: written.decimals === undefined ? null : String(written.decimals),
  };
}

/** Every value is read as text, and YAML has several words for true and for false. */
function withBooleans(hop: unknown): unknown {
  const word = String(asObject(hop).same_columns);
  if (!/^(true|yes|false|no)$/i.test(word)) return hop;
  return { ...asObject(hop), same_columns: /^(true|yes)$/i.test(word) };
}

function checkedHop(hop: DeclaredHop, place: string): DeclaredHop {
  if (hop.same_columns && (hop.column || hop.inputs))
    throw invalid(place, '"same_columns" is about every column. Remove it, or remove "column" and "inputs"');
  if (!hop.same_columns && !(hop.column && hop.inputs))
    throw invalid(place, 'the hop needs "column" and "inputs", or "same_columns: true"');
  return hop;
}

function checkedAlias(alias: DeclaredAlias, place: string): DeclaredAlias {
  const bare = [alias.name, alias.means].find((name) => !name.replace('://', '').includes('/'));
  if (bare)
    throw invalid(place, `"${bare}" is not NAMESPACE/TABLE. Write it like postgres://warehouse:5432/corep.mart.*`);
  const [stars, meant] = [alias.name, alias.means].map((name) => name.split('*').length - 1);
  if (stars !== meant || Number(stars) > 1)
    throw invalid(place, 'write one * in both "name" and "means", or in neither');
  return alias;
}

/** One bad entry makes the whole file unreadable: without it, a wider pattern could claim its cell. */
export function readMapping(file: InputFile): Mapping {
  requireWithin('mappingBytes', file.bytes.length, file.name);
  if (isMappingTable(file)) {
    const rows = readMappingTable(file);
    for (const { entry, place } of rows) refuseMisspellings({ ...entry }, ENTRY_KEYS, place);
    return { ...NO_MAPPING, entries: rows.map(({ entry, place }) => entryOf(entry, place)) };
  }
  const document = parseTypedDocument(file, 'INPUT_UNREADABLE');
  const value = Array.isArray(document) ? { mappings: document } : document;
  const placeOf = (index: number): string => `${file.name}, entry ${index + 1}`;
  refuseMisspellings(asObject(value), TOP_KEYS, file.name);
  const outside = ['scale', 'dimensions', 'where'].find((key) => key in asObject(value));
  if (outside) throw invalid(file.name, `"${outside}" stands outside every entry. Indent it under its entry`);
  for (const [index, entry] of asArray(asObject(value).mappings).entries())
    refuseMisspellings(asObject(entry), ENTRY_KEYS, placeOf(index));
  // A key without a value is read as absent, but a list whose entries are all comments is an empty one.
  const empty = /^mappings:/m.test(decodeText(file.bytes)) && { mappings: [], ...asObject(value) };
  const { hops } = asObject(value);
  const typed = Array.isArray(hops) ? { ...asObject(empty || value), hops: hops.map(withBooleans) } : empty || value;
  const written = conform('mapping', typed, file.name, 'INPUT_UNREADABLE');
  return {
    entries: written.mappings.map((entry, index) => entryOf(entry, placeOf(index))),
    origins: written.origins ?? [],
    hops: (written.hops ?? []).map((hop, index) => checkedHop(hop, `${file.name}, hop ${index + 1}`)),
    aliases: (written.aliases ?? []).map((alias, index) => checkedAlias(alias, `${file.name}, alias ${index + 1}`)),
    ties: written.reports ?? [],
    layers: written.layers,
  };
}
