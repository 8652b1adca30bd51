import { distinct, groupsOf } from '../../../base/collections.js';
import { counted, grouped, joined } from '../../../base/wording.js';
import type { ShownSource } from '../../../format/feeds.js';
import type { CellAnswer, RecomputationStatus } from '../../../format/generated/types.js';
import { isKnownOrigin } from '../../../format/lineage-wording.js';
import { MEMBERS } from '../../../format/members.js';
import { mayCarryAmount } from '../../../format/roles.js';
import { type BridgeWords, bridgeRows } from '../../sections/bridge.js';
import { martMeasure } from '../../sections/figure.js';
import type { Cite } from '../citations.js';
import { flagIn, inWords, plainName, plainTable } from '../prose.js';
import { workingText } from './filed.js';
import type { OwnPath } from './own-path.js';
import { conditionText } from './sql-in-words.js';

const RECOMPUTED: Record<RecomputationStatus, true> = {
  reproduced: true,
  differs: true,
  not_recomputable: true,
  not_supplied: true,
};

const IN_WORDS: BridgeWords = {
  source: ({ table, column }) =>
    joined([`All rows of ${plainTable(table)}`, column && `total of ${plainName(column)}`]),
  leftOut: ({ reason }) => {
    const condition = conditionText(reason);
    return `Left out by ${condition ? `the condition that ${condition}` : 'a condition of the calculation'}`;
  },
  recomputed: () => 'Recomputed',
};

function sourceText({ table, files, origin }: ShownSource): string {
  if (files) return `the ${grouped(files.count)} files ${plainTable(table)}`;
  return `the ${origin === 'file' || table.includes('/') ? 'file' : origin === 'dbt_seed' ? 'reference table' : 'table'} ${plainTable(table)}`;
}

const sourcesText = (sources: readonly ShownSource[]): string => inWords(distinct(sources.map(sourceText)));

function sourcesView({ sources, undecided }: OwnPath, cite: Cite) {
  const tables = [...groupsOf(sources, ({ namespace, table }) => `${namespace}\0${table}`).values()];
  const amounts = tables.flatMap((columns) => {
    const carrying = columns.filter(mayCarryAmount);
    return carrying.find(({ possible, role }) => !possible && role === 'value') ?? carrying[0] ?? [];
  });
  const selecting = tables
    .filter((columns) => !columns.some(mayCarryAmount))
    .map((columns) => columns.find(({ possible }) => !possible) ?? columns[0]);
  const isCertain = ({ possible, role }: ShownSource): boolean => !possible && role === 'value';
  return {
    any: sources.length > 0,
    certain: sourcesText(amounts.filter(isCertain)),
    possible: sourcesText(amounts.filter((source) => !isCertain(source))),
    selecting: sourcesText(selecting.filter(({ possible }) => !possible)),
    perhapsSelecting: sourcesText(selecting.filter(({ possible }) => possible)),
    undecided: inWords(distinct(undecided.map(plainTable))),
    unexplained: sourcesText(sources.filter(({ origin }) => !isKnownOrigin(origin))),
    cite: cite(MEMBERS.snapshot),
  };
}

function recomputedView(answer: CellAnswer, path: OwnPath, cite: Cite) {
  const { recomputation, mart_source: mart, xbrl_fact: fact } = answer;
  const bridge = recomputation?.bridge;
  const rows = bridgeRows(answer, IN_WORDS);
  const began = recomputation?.began_at ?? [];
  return {
    status: flagIn(RECOMPUTED, recomputation?.status ?? 'not_supplied'),
    from: inWords(distinct(began.filter((table) => !path.isAside(table)).map(plainTable))),
    value: recomputation?.value && mart && workingText(recomputation.value, martMeasure(mart, fact)),
    isExact: recomputation?.value === mart?.value && mart?.difference === '0' && mart.expected === mart.value,
    assumes: Boolean(recomputation?.assumptions?.length),
    // A bridge that has only counts fits into a sentence.
    bridge: bridge?.total ? rows : [],
    counts:
      bridge && !bridge.total
        ? {
            table: plainTable(bridge.table),
            rows: counted(bridge.rows, 'row'),
            used: grouped(bridge.counted_rows),
            one: bridge.counted_rows === 1,
          }
        : null,
    cite: cite(recomputation?.member),
  };
}

/** From what data a figure comes, and what recomputing it from that data gave. */
export function sourceDataView(answer: CellAnswer, path: OwnPath, cite: Cite) {
  return { sources: sourcesView(path, cite), recomputed: recomputedView(answer, path, cite) };
}
