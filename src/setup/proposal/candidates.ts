import { addTo, distinct, groupsOf, remembered } from '../../base/collections.js';
import { headerKey } from '../../base/tables/headers.js';
import { keysIn, placeholderFiller } from '../../evidence/mapping/placeholders.js';
import { comparable } from '../../evidence/mapping/row-conditions.js';
import { templateOf } from '../../format/cell.js';
import type { Fact } from '../../format/fact.js';
import type { Keys } from '../../format/generated/types.js';
import { amountOf, type FiledCell, roundedKey } from './filed-cells.js';
import type { ExportRow, MartExport } from './read-export.js';

/** An entry of the mapping without its cell. */
export interface Rule {
  mart: MartExport;
  column: string;
  where: Keys;
}

/** A rule that is worth trying, and the cells that suggest it. */
export interface Candidate extends Rule {
  cells: Set<FiledCell>;
}

/** A filed amount that stands in a row of the export. */
interface Hit {
  cell: FiledCell;
  fact: Fact;
  /** The column's name, with the cell's codes as placeholders. */
  column: string;
  /** By header: the placeholders that give that cell of the row. Only the headers that could say which row it is. */
  fits: Map<string, string[]>;
}

/** An amount that stands in more places than this says nothing about any of them. */
const MOST_PLACES = 8;
/** A wider export holds amounts in its columns, and only its first columns are tried as codes. */
const MOST_CODE_COLUMNS = 40;
const CODES = [
  '{template}',
  '{table}',
  '{row}',
  '{column}',
  '{sheet}',
  'r{row}',
  'c{column}',
  's{sheet}',
  '{datapoint}',
];
const WHOLE_CELLS = ['{template} r{row} c{column}', '{table} r{row} c{column}'];
const NAMED_CODES: [header: RegExp, placeholder: string][] = [
  [/^(?:report)?template(?:code|id)?$/, '{template}'],
  [/^(?:report)?table(?:code|id)?$/, '{table}'],
  [/^row(?:code|id)?$/, '{row}'],
  [/^col(?:umn)?(?:code|id)?$/, '{column}'],
  [/^sheet(?:code|id)?$/, '{sheet}'],
];
const CODE_IN_NAME = /(?<![a-z])(r|row|c|col|column|s|sheet)?(_?)(?<!\d)(\d{3,5})(?!\d)/gi;

const placeholderNamed = (header: string) => NAMED_CODES.find(([name]) => name.test(headerKey(header)))?.[1];

/** `r{row}_c{column}` of `r0020_c0010`. A code without its letter is the row's before it is the column's. */
export function withPlaceholders(header: string, cell: FiledCell): string {
  const open = new Set(['row', 'column', 'sheet'] as const);
  return header.replace(CODE_IN_NAME, (found, word: string = '', gap: string, code: string) => {
    const axis = [...open].find((name) => name.startsWith(word.toLowerCase()) && cell[name] === code);
    if (!axis) return found;
    open.delete(axis);
    return `${word}${gap}{${axis}}`;
  });
}

/** Whether a name holds a template's code, as `corep_c0100` and `c_01_00` do. */
export function namesTemplate(name: string, table: string): boolean {
  const [letters, major, minor] = templateOf(table).split(/[ .]/);
  return new RegExp(`(?<![a-z])${letters}[ _.]?${major}[ _.]?${minor}(?!\\d)`, 'i').test(name);
}

/** Finds where an amount stands in the export, at a cost that does not grow with the export. */
function amountFinder(mart: MartExport): (fact: Fact) => [ExportRow, string][] {
  const byAccuracy = new Map<string | null, Map<number | undefined, [ExportRow, string][]>>();
  const headers = new Set(mart.headers.filter((header) => !placeholderNamed(header)));
  const indexOf = (decimals: string | null) => {
    const places = new Map<number | undefined, [ExportRow, string][]>();
    for (const row of mart.rows)
      for (const [header, { amount }] of row.cells) {
        const key = amount !== undefined && headers.has(header) ? roundedKey(amount, decimals) : undefined;
        if (key !== undefined) addTo(places, key, [row, header]);
      }
    return places;
  };
  return (fact) => {
    const { decimals } = fact.kind;
    const index = remembered(byAccuracy, decimals, () => indexOf(decimals));
    const places = index.get(roundedKey(amountOf(fact) ?? '0', decimals)) ?? [];
    return places.length > MOST_PLACES ? [] : places;
  };
}

function hitsIn(mart: MartExport, cells: readonly FiledCell[]): Hit[] {
  const placesOf = amountFinder(mart);
  const codeHeaders = mart.headers.filter((header) => !mart.keyHeaders.includes(header)).slice(0, MOST_CODE_COLUMNS);
  const spellings = new Map<string, string>();
  const asCode = (text: string) => remembered(spellings, text, () => comparable(text, 'code'));
  return cells.flatMap((cell) =>
    cell.facts.flatMap((fact) =>
      placesOf(fact).map(([row, header]): Hit => {
        const fill = placeholderFiller(fact.kind);
        const codes = groupsOf([...CODES, ...WHOLE_CELLS], (text) => asCode(fill(text, fact.keys)));
        const fitting = (text: string) => [
          ...(codes.get(asCode(text)) ?? []),
          ...Object.entries(fact.keys).flatMap(([name, value]) =>
            comparable(value, 'key') === comparable(text, 'key') ? `{${name}}` : [],
          ),
        ];
        const filled = codeHeaders.filter((other) => other !== header && row.cells.has(other));
        const fits = new Map(filled.map((other) => [other, fitting(row.cells.get(other)?.text ?? '')]));
        return { cell, fact, column: withPlaceholders(header, cell), fits };
      }),
    ),
  );
}

/** `row` of both `{row}` and `r{row}`. A template and its table say the same thing. */
const partOf = (placeholder: string): string => placeholder.replace(/^[rcs]/, '').replace('{table}', '{template}');

/** Gives each column the placeholder that fits it for most of the facts, and each placeholder to one column. */
function whereOf(hits: readonly Hit[], { headers }: MartExport, column: string): Keys {
  const filled = new Map<string, Set<Fact>>();
  const votes = new Map<string, { header: string; placeholder: string; facts: Set<Fact> }>();
  for (const { fact, fits } of hits)
    for (const [header, placeholders] of fits) {
      remembered(filled, header, () => new Set<Fact>()).add(fact);
      for (const placeholder of placeholders) {
        const empty = () => ({ header, placeholder, facts: new Set<Fact>() });
        remembered(votes, `${header}\0${placeholder}`, empty).facts.add(fact);
      }
    }
  const ranked = [...votes.values()]
    .filter(({ header, facts }) => facts.size * 2 > (filled.get(header)?.size ?? 0))
    .map((vote) => ({
      ...vote,
      weight: vote.facts.size + (placeholderNamed(vote.header) === vote.placeholder ? 0.5 : 0),
    }))
    .sort((a, b) => b.weight - a.weight);
  const chosen = new Map<string, string>();
  for (const { header, placeholder } of ranked) {
    const named = placeholderNamed(header);
    const isTaken =
      column.includes(partOf(placeholder)) || [...chosen.values()].map(partOf).includes(partOf(placeholder));
    const isAgainstName =
      named !== undefined && partOf(named) !== partOf(placeholder) && keysIn(placeholder).length === 0;
    if (!chosen.has(header) && !isTaken && !isAgainstName) chosen.set(header, placeholder);
  }
  return Object.fromEntries([...chosen].sort(([a], [b]) => headers.indexOf(a) - headers.indexOf(b)));
}

/** What the headers alone suggest, in case no value agrees. */
function byNames(mart: MartExport, cells: readonly FiledCell[]): [Rule, FiledCell[]][] {
  const where = Object.fromEntries(
    mart.headers.flatMap((header) => (placeholderNamed(header) ? [[header, placeholderNamed(header) ?? '']] : [])),
  );
  const values = mart.headers.filter((header) => /^(?:value|amount)$/.test(headerKey(header)));
  const named = [...groupsOf(cells, ({ table }) => table)].filter(([table]) => namesTemplate(mart.table, table));
  const own = named.flatMap(([, ofTable]) => ofTable);
  const columns = distinct([...values, 'r{row}', 'c{column}', 'r{row}_c{column}']);
  return columns.map((column) => [{ mart, column, where }, own]);
}

/** The rules that the places of the filed amounts suggest, for the whole filing and for each table. */
export function candidatesFor(mart: MartExport, cells: readonly FiledCell[]): Candidate[] {
  const candidates = new Map<string, Candidate>();
  function add(rule: Rule, suggesting: readonly FiledCell[]): void {
    const key = JSON.stringify([rule.column, rule.where]);
    const candidate = remembered(candidates, key, () => ({ ...rule, cells: new Set<FiledCell>() }));
    for (const cell of suggesting) candidate.cells.add(cell);
  }
  for (const [column, hits] of groupsOf(hitsIn(mart, cells), (hit) => hit.column))
    for (const some of [hits, ...groupsOf(hits, ({ cell }) => cell.table).values()])
      add(
        { mart, column, where: whereOf(some, mart, column) },
        some.map(({ cell }) => cell),
      );
  for (const [rule, suggesting] of byNames(mart, cells)) add(rule, suggesting);
  return [...candidates.values()];
}
