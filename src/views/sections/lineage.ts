import { joined } from '../../base/wording.js';
import { filesText, type ShownSource, withFeedsFolded, withLoadsFolded } from '../../format/feeds.js';
import type { LineageSource } from '../../format/generated/types.js';
import { columnName, isKnownOrigin, originText, usageText } from '../../format/lineage-wording.js';
import { lineageStatus } from '../statuses.js';
import { type ColumnEvidence, type Section, sentence, type TableCell } from './section.js';

export const NO_STEP = 'No step is recorded.';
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
  };
};

export const LINEAGE_SECTIONS = [steps, ends];
