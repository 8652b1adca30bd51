import { joined, words } from '../../base/wording.js';
import type { ResponseBundle, XbrlFact } from '../../format/generated/types.js';
import { moduleName } from '../../format/module-names.js';

const LONG_DATE = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
const LIST = new Intl.ListFormat('en-GB');
const FILE_TYPE = /\.(csv|tsv|txt|xlsx|parquet|json|gz|zip)$/i;
const SCOPES: Record<string, string> = { CON: 'on a consolidated basis', IND: 'on an individual basis' };

/** For a template, which can test a flag and not compare a text: `{{#if outcome.passed}}`. */
export const flag = (code: string | null): Record<string, boolean> => ({ [code ?? 'none']: true });

/** As `flag`, but a code that the table of its words lacks sets the flag `unknown`. */
export const flagIn = (table: object, code: string) => flag(Object.hasOwn(table, code) ? code : 'unknown');

/** `30 September 2026`, of a date or a time. */
export const longDate = (time: string): string => LONG_DATE.format(new Date(time.slice(0, 10)));

/** `a, b and c` */
export const inWords = (items: readonly string[]): string => LIST.format(items);

/** `own funds report`. Only a module without a known name is called by its code. */
export function reportName(module: string): string {
  const name = moduleName(module);
  return name ? `${name.charAt(0).toLowerCase()}${name.slice(1)} report` : `report ${module}`;
}

/** `own funds report as at 30 September 2026` */
export function reportText({ module, reference_date: date }: Pick<ResponseBundle, 'module' | 'reference_date'>) {
  return `${reportName(module)} as at ${longDate(date)}`;
}

/** `LEI 529900…, on a consolidated basis` */
export function entityText(entity: string): string {
  const [, code = entity, scope = ''] = /^(.+)\.(CON|IND)$/.exec(entity) ?? [];
  const named = /^[A-Z0-9]{18}\d\d$/.test(code) ? `LEI ${code}` : code;
  return scope ? `${named}, ${SCOPES[scope]}` : named;
}

/** `C 01.00, row 0020, column 0010` of `C 01.00 r0020 c0010`. Any other address stays as it is. */
export function cellText(cell: string): string {
  return cell
    .replace(/ r(\d+)\b/, ', row\u00a0$1')
    .replace(/ c(\d+)\b/, ', column\u00a0$1')
    .replace(/ s(\d+)\b/, ', sheet\u00a0$1');
}

/** `“capital items”` of `capital_items`: the name of a column or a check, as words. */
export const plainName = (name: string): string => `“${words(name).trim()}”`;

/** `“capital items”` of `corep.raw.capital_items`. A file keeps its name, without its folder. The annex has both whole. */
export function plainTable(table: string): string {
  if (table.includes('/') || FILE_TYPE.test(table)) return `“${table.split('/').findLast(Boolean) ?? table}”`;
  return plainName(table.split('.').at(-1) ?? table);
}

/** A figure's name in its template. The mapping's label serves where it says the same, or the taxonomy gives none. */
export function figureName({ label, names }: Pick<XbrlFact, 'label' | 'names'>): string | null {
  const official = names?.row ?? names?.column;
  const keepsLabel = !official || label?.toLowerCase().includes(official.toLowerCase());
  return (keepsLabel ? label : official)?.replace(/ +\)/g, ')').replaceAll(' › ', ': ') ?? null;
}

/** `C 28.00, column 0290, Counterparty: CP1`. A fact without a cell goes by its data point. */
export function placeText(fact: Pick<XbrlFact, 'cell' | 'datapoint' | 'concept' | 'keys' | 'names'>): string {
  const keys = Object.entries(fact.keys).map(([key, value]) => {
    const named = fact.names?.keys[key];
    return `${named?.name ?? key}: ${named?.value ?? value}`;
  });
  return joined([fact.cell ? cellText(fact.cell) : `data point ${fact.datapoint ?? fact.concept}`, ...keys]);
}
