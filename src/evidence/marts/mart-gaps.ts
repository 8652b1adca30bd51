import { listed } from '../../base/wording.js';
import type { Fact } from '../../format/fact.js';
import type { AdjustmentEvidence } from '../../format/generated/types.js';
import { type Gap, gap } from '../../format/notices.js';
import type { MartLookup } from './find-value.js';
import type { MartValue } from './mart-values.js';

interface Place {
  table: string;
  column: string;
  fact: Fact;
  adjustments: AdjustmentEvidence;
}

const NAME_THE_FACT = 'Keep one row for each fact, with the full table name, the cell and a column for each key.';

// These gaps name the column and not the fact, so that a million facts of one column give one gap.
export function severalMatches({ table, column }: Place, mart: MartLookup & { status: 'ambiguous' }): Gap {
  const lines = listed(mart.rows.map(({ line }) => String(line)));
  const cause =
    mart.tables.length > 0 ? `the name fits ${listed(mart.tables)}` : `lines ${lines} give different values`;
  const message = `No mart value can be chosen from ${mart.rows[0]?.member}: ${cause}.`;
  return gap('MART_VALUE_AMBIGUOUS', `${table}.${column}`, message, NAME_THE_FACT);
}

export function looseRow({ table, column }: Place, { member, line }: MartValue): Gap {
  const message = `The mart value in ${member}, line ${line}, differs from a filed value but does not say which fact it is for.`;
  return gap('MART_VALUE_AMBIGUOUS', `${table}.${column}`, message, NAME_THE_FACT);
}

export function looseAdjustment({ table, column, adjustments }: Place): Gap {
  const lines = adjustments.entries.filter(({ match }) => match === 'partial').map(({ line }) => `line ${line}`);
  const message = `Values cannot be compared, since ${adjustments.member} (${listed(lines)}) gives only part of a fact's address.`;
  const remedy = 'Give the whole cell as it was filed, and a column for each of its keys.';
  return gap('ADJUSTMENT_AMBIGUOUS', `${table}.${column}`, message, remedy);
}

export function unknownPrecision({ table, column }: Place): Gap {
  const message = 'A filed value differs from its mart value, and its accuracy (decimals) is not known.';
  const remedy = 'Supply the taxonomy, which says which accuracy applies to each datapoint.';
  return gap('MART_PRECISION_UNKNOWN', `${table}.${column}`, message, remedy);
}

export function missingColumn({ table }: Place, { member, column }: MartLookup & { status: 'column_missing' }): Gap {
  const message = `The mapping reads the column ${column}, and ${member} does not hold it.`;
  const remedy = 'Export the column, or correct the mapping. Name the export again whenever the mapping changes.';
  return gap('MART_COLUMN_MISSING', `${table}.${column}`, message, remedy);
}

export function textValue({ table, column }: Place, { member, line }: MartValue): Gap {
  const message = `A number was filed, and ${member}, line ${line}, holds text for it.`;
  return gap('MART_VALUE_AMBIGUOUS', `${table}.${column}`, message, 'Write the value in full, like -1234567.89.');
}

export function wrongCurrency({ table, column, fact }: Place, currency: string): Gap {
  const message = `A mart value or an adjustment is in ${currency}, and the fact was filed in ${fact.kind.unit}.`;
  return gap('MART_CURRENCY_DIFFERS', `${table}.${column}`, message, 'Supply the amounts in the filed currency.');
}
