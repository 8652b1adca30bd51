import { subtract, toDecimal } from '../../base/decimal.js';
import { canonicalJson } from '../../base/json.js';
import { localName, matchName } from '../../base/names.js';
import { headerKey } from '../../base/tables/headers.js';
import { comparable } from '../../evidence/mapping/row-conditions.js';
import { nameOf } from '../../format/address.js';
import { detailOf } from '../../format/answer-reader.js';
import type { DiffAspect, DiffChange, DiffFact, FactDetail, Keys, StoredKind } from '../../format/generated/types.js';
import type { StoredFact } from '../../format/stored-answers.js';
import type { FactPair } from './fact-pairs.js';
import type { Differs, PathChange } from './path-changes.js';
import type { Both } from './table-change.js';

/** What two kinds of fact have in common or not, whatever their keys and values. */
export interface KindChange {
  path: PathChange | null;
  mapping: Differs;
  redefined: boolean;
  taxonomy: Differs;
}

const differs = <T>(a: T | null, b: T | null): Differs => (a === null || b === null ? null : a !== b);

export function isRedefined(a: StoredKind, b: StoredKind): boolean {
  // A prefix can carry a release number, which changes no meaning.
  const concept = ({ concept }: StoredKind) => concept && localName(concept);
  const dimensions = ({ cell_basis, dimensions }: StoredKind) =>
    cell_basis === 'taxonomy'
      ? canonicalJson(Object.fromEntries(Object.entries(dimensions).map(([name, member]) => [name, localName(member)])))
      : null;
  return !!(
    differs(a.datapoint, b.datapoint) ||
    differs(concept(a), concept(b)) ||
    differs(dimensions(a), dimensions(b))
  );
}

/** Null where only one side says which row of the mart it takes. */
function rowDiffers(before: Keys | undefined, after: Keys | undefined, [was, is]: Both<string>): Differs {
  if (!before || !after) return before === after ? false : null;
  const spelled = (where: Keys) => new Map(Object.entries(where).map(([column, value]) => [headerKey(column), value]));
  const [a, b] = [spelled(before), spelled(after)];
  const isSame = (x: string, y = x) => comparable(x, 'code') === comparable(y, 'code') || (x === was && y === is);
  if ([...a].some(([column, value]) => !isSame(value, b.get(column)))) return true;
  return a.size === b.size && [...a.keys()].every((column) => b.has(column)) ? false : null;
}

export function mappingDiffers(before: StoredKind, after: StoredKind, path: PathChange, dates: Both<string>): Differs {
  const a = before.detail.mart_source;
  const b = after.detail.mart_source;
  if (!a || !b) return a === b ? null : true;
  // A bundle without lineage names the mart as the mapping does, and one with lineage as its events do.
  const same = (x: string, y: string): boolean =>
    x === y || (path.runs === null && matchName(x, [y], String).length + matchName(y, [x], String).length > 0);
  return (
    !same(a.table, b.table) ||
    !same(a.column, b.column) ||
    toDecimal(a.scale) !== toDecimal(b.scale) ||
    path.declared ||
    rowDiffers(a.where, b.where, dates)
  );
}

/** Whether a status vouches that no adjustment is missing from the list. */
const LISTS_ALL: Record<FactDetail['adjustments']['status'], boolean> = {
  listed: true,
  none_listed: true,
  declared_none: true,
  undetermined: false,
  not_supplied: false,
  unreadable: false,
};

function adjustmentDiffers({ before, after }: FactPair): Differs {
  const sides = [before, after].map((fact) => fact && detailOf(fact).adjustments);
  if (sides.some((side) => side && !Object.hasOwn(LISTS_ALL, side.status))) return null;
  if (sides.some((side) => side?.entries.length)) {
    const [a, b] = sides.map((side) => (side?.entries ?? []).map(({ amount, reason }) => `${amount} ${reason}`).sort());
    return canonicalJson(a) !== canonicalJson(b);
  }
  return sides.every((side) => !side || LISTS_ALL[side.status]) ? false : null;
}

/** Undefined unless both are numbers in one unit. */
function amounts(before: StoredFact, after: StoredFact): [string, string] | undefined {
  // Only a unit says that `007` is a number. A CSV filing read without its taxonomy has none, so the text must tell.
  const amount = ({ kind, value }: StoredFact): string | undefined =>
    kind.unit !== null || (kind.concept === null && !/^[+-]?0\d/.test(value ?? ''))
      ? toDecimal(value ?? '')
      : undefined;
  const a = amount(before);
  const b = amount(after);
  const isText = [before, after].some(({ kind }) => kind.unit === null && kind.concept !== null);
  return a === undefined || b === undefined || isText || differs(before.kind.unit, after.kind.unit)
    ? undefined
    : [a, b];
}

function valueChangeOf({ before, after, unmatched }: FactPair): DiffChange['change'] {
  if (unmatched) return 'unmatched';
  if (!before) return 'added';
  if (!after) return 'removed';
  if (differs(before.kind.unit, after.kind.unit) || differs(before.kind.decimals, after.kind.decimals))
    return 'changed';
  if (before.value === after.value) return 'same_value';
  const [a, b] = amounts(before, after) ?? [];
  return a !== undefined && a === b ? 'same_value' : 'changed';
}

function logicOf({ before, after }: FactPair, { path, mapping }: KindChange): DiffChange['logic'] {
  const bothMapped = [before, after].every((fact) => fact?.kind.detail.mart_source !== null);
  if (path?.logic || (mapping && bothMapped)) return 'changed';
  return path?.logic === false ? 'unchanged' : 'unknown';
}

function factOf(fact: StoredFact): DiffFact {
  const { datapoint, concept, unit, decimals, file } = fact.kind;
  const { mart_source: mart, adjustments } = detailOf(fact);
  return {
    datapoint,
    concept,
    unit,
    decimals,
    location: { file, line: fact.line },
    mart: mart && {
      table: mart.table,
      column: mart.column,
      scale: mart.scale,
      ...(mart.where && { where: mart.where }),
    },
    adjustments,
    member: fact.member,
  };
}

/** Undefined where there is nothing to report: new runs, or a new taxonomy, alone change no figure or method. */
export function factChange(pair: FactPair, kinds: KindChange): Omit<DiffChange, 'path'> | undefined {
  const { before, after } = pair;
  const { path, mapping, redefined, taxonomy } = kinds;
  const change = valueChangeOf(pair);
  const adjustment = adjustmentDiffers(pair);
  const named = [after, before].find((fact) => fact?.kind.cell) ?? after ?? before;
  if (!named || (change === 'same_value' && !(path?.logic || mapping || adjustment || redefined))) return undefined;
  const aspects: [DiffAspect, Differs][] = [
    ['runs', path?.runs ?? null],
    ['sql', path?.sql ?? null],
    ['mapping', mapping],
    ['adjustment', adjustment],
    ['taxonomy', redefined || taxonomy],
  ];
  const where = (wanted: Differs) => aspects.filter(([, differs]) => differs === wanted).map(([aspect]) => aspect);
  const numbers = before && after && amounts(before, after);
  return {
    cell: nameOf(named.kind),
    keys: named.keys,
    label: after?.kind.label ?? before?.kind.label ?? null,
    change,
    before: before?.value ?? null,
    after: after?.value ?? null,
    difference: numbers ? subtract(numbers[1], numbers[0]) : null,
    also_changed: where(true),
    not_compared: where(null),
    logic: logicOf(pair, kinds),
    redefined,
    before_fact: before ? factOf(before) : null,
    after_fact: after ? factOf(after) : null,
  };
}
