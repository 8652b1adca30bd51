import { EvidenceError } from '../base/errors.js';
import { isDate } from '../base/time.js';
import { REPLY_FORMATS } from '../views/letter/letter.js';
import { limitOf, requireWithin } from './limits.js';

const BUNDLE = '`ENTITY/MODULE/DATE[@VERSION]`, or a bundle id. Without a version, the current one.';

export interface ParameterKind {
  description: string;
  schema: { type: string; format?: string; enum?: readonly string[]; [keyword: string]: unknown };
}

const text = (description: string): ParameterKind => ({ description, schema: { type: 'string' } });
const date = (description: string): ParameterKind => ({ description, schema: { type: 'string', format: 'date' } });

/** Every parameter of a question. Only these reach the log, so a token sent in an address does not. */
export const PARAMETERS = {
  bundle: text(BUNDLE),
  before: text(BUNDLE),
  after: text(BUNDLE),
  compare: text(`For a letter on why the figures changed, the other bundle: ${BUNDLE}`),
  extract: text('`ENTITY/MODULE/DATE@eNUMBER`, or an extract id.'),
  entity: text('Only this entity, with its scope.'),
  module: text('Only this module.'),
  from: date('The first reference date.'),
  to: date('The last reference date.'),
  cell: text('A cell however people write it, a datapoint, a concept or a label.'),
  where: text('A key of an open row or sheet, as `qINC=CP0001`.'),
  search: text('Only those that this text fits: a cell, a name, a mart column, a key or a filed value.'),
  table: text('A table or file, by its full name or a dotted suffix. With `*`, all that fit, as one feed.'),
  column: text('One column of that table.'),
  format: { description: 'The default is `docx`.', schema: { type: 'string', enum: REPLY_FORMATS } },
  cover: {
    description: 'With `no`, the internal cover page is left out.',
    schema: { type: 'string', enum: ['yes', 'no'] },
  },
  as: { description: 'The default is `xlsx`.', schema: { type: 'string', enum: ['xlsx', 'csv'] } },
  only: text('Only this one of the bundles found, as `ENTITY/MODULE/DATE@VERSION`.'),
  template: text('A table of a template, such as `C 02.00.a`.'),
  sheet: text('One sheet of that table.'),
  rows: { description: 'With `filed`, empty rows are left out.', schema: { type: 'string', enum: ['all', 'filed'] } },
  limit: {
    description: 'The most items on a page. A page also ends at about 2 MiB.',
    schema: { type: 'integer', minimum: 1, maximum: limitOf('pageItems') },
  },
  cursor: text('The `next` of the page before.'),
} satisfies Record<string, ParameterKind>;

export type Parameter = keyof typeof PARAMETERS;

export interface Signature {
  required?: readonly Parameter[];
  optional?: readonly Parameter[];
  /** Those of the above that may be given several times. */
  repeated?: readonly Parameter[];
}

export interface Given {
  one(name: Parameter): string;
  maybe(name: Parameter): string | undefined;
  all(name: Parameter): string[];
}

const usage = (message: string) => new EvidenceError('USAGE', message);

function checkValue(name: Parameter, value: string): void {
  const { schema }: ParameterKind = PARAMETERS[name];
  requireWithin('valueLength', value.length, name);
  if (schema.format === 'date' && !isDate(value)) throw usage(`${name} must be a date such as 2026-03-31.`);
  if (schema.enum && !schema.enum.includes(value)) throw usage(`${name} must be one of ${schema.enum.join(', ')}.`);
  if (name !== 'limit') return;
  if (!/^[1-9]\d*$/.test(value)) throw usage('limit must be a whole number above 0.');
  requireWithin('pageItems', Number(value), name);
}

/** A misspelt filter would otherwise widen an answer without a word. */
export function refuseUnknown(query: URLSearchParams, { required = [], optional = [] }: Signature): void {
  const known: string[] = [...required, ...optional];
  const unknown = [...query.keys()].find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw usage(`There is no parameter ${unknown}. Known here: ${known.join(', ') || 'none'}.`);
}

/** An empty value counts as absent, since that is how a form sends an unfilled field. */
export function readParameters(query: URLSearchParams, signature: Signature): Given {
  const { required = [], optional = [], repeated = [] } = signature;
  const names = [...required, ...optional];
  const all = (name: Parameter) => (names.includes(name) ? query.getAll(name).filter((value) => value.trim()) : []);
  const one = (name: Parameter): string => {
    const [value] = all(name);
    if (value === undefined) throw usage(`Give the parameter ${name}.`);
    return value.trim();
  };
  for (const name of names) {
    const values = all(name);
    if (values.length > 1 && !repeated.includes(name)) throw usage(`Give ${name} only once.`);
    requireWithin('repeats', values.length, name);
    for (const value of values) checkValue(name, value);
  }
  for (const name of required) one(name);
  const maybe = (name: Parameter) => all(name)[0]?.trim();
  const from = maybe('from');
  const to = maybe('to');
  if (from && to && from > to) throw usage(`The period starts on ${from}, after its end, ${to}.`);
  return { all, one, maybe };
}

export function questionIn(query: URLSearchParams): Record<string, string[]> {
  return Object.fromEntries(
    Object.keys(PARAMETERS).flatMap((name) => (query.has(name) ? [[name, query.getAll(name)]] : [])),
  );
}
