import { nameOf } from '../../../format/address.js';
import { parseCell } from '../../../format/cell.js';
import type { FactKind } from '../../../format/fact.js';
import type { Keys, Notice } from '../../../format/generated/types.js';
import { cellOfSubject } from '../../remarks/ranked-remarks.js';

// A page's address is the fragment of the report's own: `#cell=C_28.00_c0040&key.qINC=CP0001`.
const KEY = 'key.';

type Parameters = Record<string, string | number | false | undefined>;

export function address(parameters: Parameters): string {
  const given = Object.entries(parameters).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return `#${new URLSearchParams(given as [string, string][])}`;
}

/** `C_01.00_r0020_c0010`, which reads well in an address and is a spelling of the cell. */
export const compact = (name: string): string => (parseCell(name) ? name.replaceAll(' ', '_') : name);

function keyParameters(keys: Keys): Record<string, string> {
  return Object.fromEntries(Object.entries(keys).map(([key, value]) => [KEY + key, value]));
}

export function keysIn(given: URLSearchParams): Keys {
  return Object.fromEntries(
    [...given].flatMap(([name, value]) => (name.startsWith(KEY) ? [[name.slice(KEY.length), value]] : [])),
  );
}

/** An empty key is a key too, so these are not passed through `address`. */
export function cellAddress(name: string, keys: Keys = {}, first: Record<string, string> = {}): string {
  return `#${new URLSearchParams({ ...first, cell: compact(name), ...keyParameters(keys) })}`;
}

export function factAddress({
  kind,
  keys,
}: {
  kind: Pick<FactKind, 'cell' | 'datapoint' | 'concept'>;
  keys: Keys;
}): string {
  return cellAddress(nameOf(kind), keys);
}

export const tableAddress = (table: string): string => address({ table: compact(table) });

/** The page of the cell that a gap or finding names, or else the list of the cells that it concerns. */
export function noticeAddress({ code, subject }: Notice): string {
  const named = cellOfSubject(subject);
  return named ? cellAddress(named.cell, named.keys) : address({ remark: code, subject });
}
