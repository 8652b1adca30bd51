import { distinct, groupsOf, remembered } from '../../base/collections.js';
import { localName } from '../../base/names.js';
import { counted, listed } from '../../base/wording.js';
import type { MappingEntry } from '../../evidence/mapping/read-mapping.js';
import { tableOfUrl } from '../../evidence/taxonomy/taxonomy-extract.js';
import { nameOf } from '../../format/address.js';
import { parseCell, templateOf } from '../../format/cell.js';
import { finding, type Gap, gap, type Remarks } from '../../format/notices.js';
import type { MappedKind } from './mapped-kinds.js';

const MAP_IT = 'Add an entry to the mapping. A `*` maps a whole table, row or column.';

/** Which fact an entry took a kind for, where it seems to name one: by a cell without `*`, or by a concept. */
function meaningOf({ kind, basis, address, firstKeys }: MappedKind, entry: MappingEntry): string | undefined {
  // `C 76.00 r0030 c0010` fits the total in table a, and each currency's ratio in table w.
  if (entry.cell && basis === 'taxonomy') return entry.isPattern ? undefined : (kind.datapoint ?? address);
  if (!entry.concept || (entry.datapoint && kind.datapoint)) return undefined;
  return JSON.stringify([kind.dimensions, firstKeys]);
}

/** The entries that seem to name one fact, and yet fit facts that differ. */
export function looseEntries(kinds: readonly MappedKind[]): Set<MappingEntry> {
  const meanings = new Map<MappingEntry, Set<string>>();
  const loose = new Set<MappingEntry>();
  for (const mapped of kinds) {
    const { entry, varies } = mapped;
    const meaning = entry && meaningOf(mapped, entry);
    if (!entry || !meaning) continue;
    const seen = remembered(meanings, entry, () => new Set<string>()).add(meaning);
    if (varies || seen.size > 1) loose.add(entry);
  }
  return loose;
}

function entryRemarks({ kind, basis }: MappedKind, entry: MappingEntry, loose: boolean): Remarks {
  const { gaps, findings }: Remarks = { gaps: [], findings: [] };
  if (loose) {
    const message = `The entry for ${entry.subject} fits facts with different dimensions, and maps them all to ${entry.table}.${entry.column}. It may be wrong for some.`;
    const remedy = 'Name the whole cell or the datapoint, or add `dimensions`. To map many cells, write a `*`.';
    gaps.push(gap('MAPPING_TOO_WIDE', entry.subject, message, remedy));
  }
  if (basis === 'declared') {
    const message = `That ${kind.datapoint ?? kind.concept} is the cell ${kind.cell} is declared in the mapping, not verified.`;
    gaps.push(gap('CELL_NOT_VERIFIED', entry.subject, message, 'Supply the taxonomy.'));
  }
  if (/^[A-Z]{3}$/.test(kind.unit ?? entry.unit ?? '') && Math.abs(Number(entry.scale)) <= 0.001) {
    const message = `The mapping's scale of ${entry.scale} means that the amount was filed in thousands or more. Amounts are filed in whole units: decimals states accuracy, not scale.`;
    findings.push(
      finding('SCALE_NOT_UNITS', entry.subject, message, 'Check the filed amount, and resubmit it in whole units.'),
    );
  }
  for (const part of ['unit', 'decimals'] as const) {
    const [expected, filed] = [entry[part], kind[part]];
    if (expected === null || filed === null || localName(expected).toLowerCase() === filed.toLowerCase()) continue;
    const message = `The mapping expects the ${part} ${expected}, and the filing has ${filed}.`;
    findings.push(finding('MAPPING_DIFFERS', nameOf(kind), message, 'Correct whichever of the two is wrong.'));
  }
  return { gaps, findings };
}

/** What is to be said of every fact of a kind. */
export function kindRemarks(mapped: MappedKind, loose: ReadonlySet<MappingEntry>): Remarks {
  const { entry, conflict, stray, malformed, file, kind } = mapped;
  const remarks = entry
    ? entryRemarks(mapped, entry, loose.has(entry))
    : { gaps: conflict ? [conflict] : [], findings: [] };
  if (stray) remarks.gaps.push(stray);
  if (malformed) {
    const message = `${file}, line ${malformed.line}, holds a value that should be a number and is not.`;
    remarks.findings.push(finding('VALUE_NOT_NUMERIC', nameOf(kind), message, 'Correct the filing and resubmit.'));
  }
  return remarks;
}

export function unmappedGap(names: string[], facts: number, group: string): Gap {
  const what =
    names.length === 1 ? `${names[0]} has` : `${counted(names.length, 'cell')} of ${group} (${listed(names)}) have`;
  const message = `${what} no entry in the mapping, so nothing shows where ${counted(facts, 'fact')} came from.`;
  return gap('CELLS_UNMAPPED', names.length === 1 ? (names[0] ?? group) : group, message, MAP_IT);
}

/** By template, or by file where there is no cell. */
function grouped(kinds: readonly MappedKind[]): [string, { names: string[]; facts: number }][] {
  const groups = groupsOf(kinds, ({ kind, file }) => {
    const cell = parseCell(kind.cell ?? '');
    return cell ? templateOf(cell.table) : file;
  });
  return [...groups].map(([name, own]) => {
    const names = distinct(own.map(({ kind }) => nameOf(kind))).sort();
    return [name, { names, facts: own.reduce((sum, { facts }) => sum + facts, 0) }];
  });
}

/** One gap for each template, since a first mapping leaves thousands of cells out. */
export function unmappedGaps(kinds: readonly MappedKind[]): Gap[] {
  return grouped(kinds.filter(({ entry }) => !entry)).map(([name, { names, facts }]) =>
    unmappedGap(names, facts, name),
  );
}

export function unplacedGaps(kinds: readonly MappedKind[], missingTables: readonly string[]): Gap[] {
  const lacking = missingTables.map(tableOfUrl);
  return grouped(kinds.filter(({ basis }) => basis === null)).map(([file, { names, facts }]) => {
    const own = lacking.filter((table) => !/\.csv$/i.test(file) || file.toLowerCase().endsWith(`${table}.csv`));
    const cause = own.length > 0 ? ` The taxonomy lacks ${listed(own)}.` : '';
    const message = `The taxonomy has no cell for ${counted(facts, 'fact')} of ${file} (${listed(names)}).${cause}`;
    return gap(
      'FACTS_WITHOUT_CELL',
      file,
      message,
      "Supply the whole taxonomy of the filing's release, and validate the filing.",
    );
  });
}
