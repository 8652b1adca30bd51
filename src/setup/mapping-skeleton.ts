import { distinct, remembered } from '../base/collections.js';
import { compareText } from '../base/json.js';
import { counted, joined } from '../base/wording.js';
import { addressOf, nameOf } from '../format/address.js';
import { formatCell, parseCell } from '../format/cell.js';
import type { FactKind } from '../format/fact.js';
import { TemplateNames } from '../format/template-names.js';
import type { Proposal } from './proposal/propose.js';
import { ruleLines } from './proposal/rule-lines.js';
import { fillTemplate, quoted } from './yaml-text.js';

/** A kind of fact, and the file of the filing that holds it. */
interface FiledKind {
  kind: FactKind;
  file: string;
}

interface Skeleton {
  text: string;
  /** Cells, or datapoints and concepts where there is no cell. */
  cells: number;
  /** Those with a line of their own. */
  listed: number;
  unplaced: number;
}

interface Group {
  /** A table or, for facts without a cell, their file. */
  name: string;
  placed: boolean;
  kinds: FactKind[];
}

/** Nobody fills in more lines than this by hand, and the mapping is sealed with its comments. */
const MOST_LISTED = 2000;

function tablesOf(filed: Iterable<FiledKind>): Group[] {
  const byAddress = new Map([...filed].map((each) => [addressOf(each.kind), each]));
  const groups = new Map<string, Group>();
  for (const [, { kind, file }] of [...byAddress].sort(([a], [b]) => compareText(a, b))) {
    const table = parseCell(kind.cell ?? '')?.table;
    const empty = (): Group => ({ name: table ?? file, placed: table !== undefined, kinds: [] });
    remembered(groups, table ?? `file ${file}`, empty).kinds.push(kind);
  }
  return [...groups].sort(([a], [b]) => compareText(a, b)).map(([, group]) => group);
}

/** The small tables come first: they hold the headline figures, each of which has a mart column of its own. */
function listedGroups(groups: readonly Group[], most: number): Set<Group> {
  let room = most;
  const bySize = groups.toSorted((a, b) => a.kinds.length - b.kinds.length);
  return new Set(
    bySize.filter(({ kinds }) => {
      room -= kinds.length;
      return room >= 0;
    }),
  );
}

function entry(key: string, name: string): string {
  return `#  - {${key}: ${quoted(name)}, source_table: , source_column: }`;
}

function columnPatterns(kinds: readonly FactKind[]): string[] {
  const patterns = kinds.flatMap(({ cell }) => {
    const { table = '', column } = parseCell(cell ?? '') ?? {};
    return column ? `${formatCell({ table, column })} *` : [];
  });
  return distinct(patterns).sort(compareText);
}

/** The entry for a cell or for a whole column, with its name as a comment. */
function namedEntry(cell: string, templates: TemplateNames): string {
  const label = cell.endsWith('*') ? templates.of(cell).column : templates.label(cell);
  return joined([entry('cell', cell), label], '  # ');
}

function tableLines({ name, kinds }: Group, inFull: boolean, templates: TemplateNames): string[] {
  const names = inFull ? kinds.map(nameOf) : columnPatterns(kinds);
  return [
    `  # ${joined([name, templates.layout(name)?.title], ' ')}: ${counted(kinds.length, 'cell')}${inFull ? '' : ', listed by column'}`,
    ...[`${name} *`, ...names].map((cell) => namedEntry(cell, templates)),
  ];
}

function fileLines({ name, kinds }: Group, inFull: boolean): string[] {
  const noun = kinds.some(({ datapoint }) => datapoint) ? 'datapoint' : 'concept';
  return [
    `  # ${quoted(name)}: ${counted(kinds.length, noun)} without a cell${inFull ? '' : ', not listed'}`,
    ...(inFull ? kinds : []).map(({ datapoint, concept }) =>
      datapoint ? entry('datapoint', datapoint) : entry('concept_id', concept ?? ''),
    ),
  ];
}

/** The proposed rules, and a comment with blanks for each cell that they leave. It holds no value and no key. */
export async function mappingSkeleton(
  filed: Iterable<FiledKind>,
  most = MOST_LISTED,
  templates = new TemplateNames(),
  { rules, mapped }: Pick<Proposal, 'rules' | 'mapped'> = { rules: [], mapped: new Set() },
): Promise<Skeleton> {
  const groups = tablesOf([...filed].filter(({ kind }) => !mapped.has(kind.cell ?? '')));
  const inFull = listedGroups(groups, most);
  const size = (some: Iterable<Group>): number => [...some].reduce((sum, { kinds }) => sum + kinds.length, 0);
  const cells = size(groups);
  const listed = size(inFull);
  const unplaced = size(groups.filter(({ placed }) => !placed));
  const notes = [
    unplaced > 0 && '# Facts without a cell are named as filed. For cells, give init the whole taxonomy.',
    unplaced > 0 && '# A concept stands for many facts: narrow its entry with `dimensions: {DIMENSION: MEMBER}`.',
    listed < cells && '# The largest tables are not listed cell by cell. init --all-cells lists them too.',
  ].filter((note) => note !== false);
  const entries = groups.flatMap((group) => [
    '',
    ...(group.placed ? tableLines : fileLines)(group, inFull.has(group), templates),
  ]);
  const state = [
    mapped.size > 0
      ? '# The rules were proposed from the exports. Read them before you package.'
      : '# Nothing is mapped yet.',
  ];
  const text = await fillTemplate('mapping.yaml', { state, notes, rules: rules.flatMap(ruleLines), entries });
  return { text, cells: cells + mapped.size, listed, unplaced };
}
