import { distinct, groupsOf } from '../../base/collections.js';
import { counted, grouped, joined, listed } from '../../base/wording.js';
import { filesText, type ShownSource, withFeedsFolded, withLoadsFolded } from '../../format/feeds.js';
import type { LineageSource } from '../../format/generated/types.js';
import { columnName, columnText, isKnownOrigin, originText, usageText } from '../../format/lineage-wording.js';
import { mayCarryAmount } from '../../format/roles.js';
import { lineageStatus } from '../statuses.js';
import { type Brief, type ColumnEvidence, type ListItem, type Section, sentence, type TableCell } from './section.js';

export const NO_STEP = 'No step is recorded.';
const BRIEF_TABLES = 6;
const POSSIBLE = 'Where it says "may come from", the evidence cannot tell whether those rows reach this figure.';

const steps: Section<ColumnEvidence> = (evidence) => ({
  title: 'Lineage',
  status: lineageStatus(evidence.lineage_status),
  width: 'full',
  blocks: [
    evidence.lineage_chain.length > 0
      ? { type: 'chain', chain: { ...evidence, ...withLoadsFolded(evidence) } }
      : sentence(NO_STEP),
  ],
  members: [...evidence.lineage_chain, ...evidence.runs].map(({ member }) => member),
});

function sourceRow(source: ShownSource, withNamespace: boolean): TableCell[] {
  return [
    {
      text: columnName(source),
      remark: joined([withNamespace && source.namespace, filesText(source)], '; ') || undefined,
    },
    { text: usageText(source) },
    { text: originText(source.origin), tone: isKnownOrigin(source.origin) ? undefined : 'warn' },
  ];
}

/** One source table in a line: the columns whose amounts reach the figure. */
function tableItem(sources: [ShownSource, ...ShownSource[]]): ListItem {
  const [first] = sources;
  const carrying = sources.filter(mayCarryAmount);
  const uses = [...groupsOf(carrying, usageText)].map(
    ([usage, own]) => `${listed(distinct(own.map(({ column }) => columnText(column))))} (${usage})`,
  );
  return {
    name: first.table,
    detail: joined([originText(first.origin), joined(uses, '; ') || 'only chooses rows', filesText(first)], ' · '),
  };
}

/** A line a table. Those of unknown origin come first, and then those that give amounts. */
function briefEnds(sources: readonly ShownSource[]): Brief {
  const isUnknown = (own: ShownSource[]): boolean => own.some(({ origin }) => !isKnownOrigin(origin));
  const rank = (own: ShownSource[]): number => (isUnknown(own) ? 0 : own.some(mayCarryAmount) ? 1 : 2);
  const byTable = groupsOf(sources, ({ namespace, table }) => `${namespace}\0${table}`);
  const tables = [...byTable.values()].sort((a, b) => rank(a) - rank(b));
  const rest = tables.slice(BRIEF_TABLES);
  const unknown = rest.filter(isUnknown).length;
  const more = joined([counted(rest.length, 'more table'), unknown > 0 && `${grouped(unknown)} of unknown origin`]);
  return {
    blocks: [
      { type: 'list', items: tables.slice(0, BRIEF_TABLES).map(tableItem) },
      rest.length > 0 && sentence(`And ${more}.`),
      sources.some((source) => source.possible && mayCarryAmount(source)) && sentence(POSSIBLE),
    ],
    omits: !sources.every(mayCarryAmount) && 'the columns that choose rows',
  };
}

const ends: Section<ColumnEvidence> = (evidence) => {
  const sources = withFeedsFolded(evidence.sources);
  // The namespace is named only where it tells two tables apart.
  const hasNamesake = (source: LineageSource): boolean =>
    sources.some(({ table, namespace }) => table === source.table && namespace !== source.namespace);
  const certain = sources.filter((source) => !source.possible);
  const possible = sources.filter((source) => source.possible);
  return {
    title: 'Where the trace ends',
    blocks: [
      {
        type: 'table',
        columns: [{ header: 'Source' }, { header: 'Role' }, { header: 'Origin' }],
        rows: [...certain, ...possible].map((source) => sourceRow(source, hasNamesake(source))),
      },
      possible.length > 0 && sentence(POSSIBLE, { quiet: true }),
    ],
    members: [],
    brief: () => briefEnds(sources),
  };
};

export const LINEAGE_SECTIONS = [steps, ends];
