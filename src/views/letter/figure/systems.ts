import { distinct, groupsOf } from '../../../base/collections.js';
import { present } from '../../../base/wording.js';
import type { ShownSource } from '../../../format/feeds.js';
import type { CellAnswer, LineageInput, PipelineJob } from '../../../format/generated/types.js';
import { ownersText } from '../../sections/definition.js';
import type { Cite } from '../citations.js';
import { inWords, longDate, plainTable } from '../prose.js';
import type { OwnPath } from './own-path.js';

/** The runs of the steps that the letter sets out, and those outside the chain, such as the file's writer. */
export function runsOn({ runs }: CellAnswer, path: OwnPath) {
  const isAside = ({ outputs }: PipelineJob): boolean =>
    outputs.length > 0 && outputs.every(({ table }) => path.isAside(table));
  return {
    calculating: runs.filter((run) => path.steps.some(({ run_id }) => run_id === run.run_id)),
    others: runs.filter((run) => !path.isStepRun(run.run_id) && !isAside(run)),
  };
}

export function ownerOf({ security_controls: controls }: CellAnswer, table: string | undefined): string | null {
  return ownersText(controls?.tables.find((one) => one.table === table)?.owners ?? []) || null;
}

/** The table at which a source's owner is recorded. For a file, that may be the table that it is loaded into. */
export function ownedAt(answer: CellAnswer, path: OwnPath, source: ShownSource): string {
  if (source.origin !== 'file' || ownerOf(answer, source.table)) return source.table;
  const reads = ({ table }: LineageInput): boolean => table === source.table || table === source.feed;
  return path.steps.find(({ inputs }) => inputs.some(reads))?.table ?? source.table;
}

function ownersView(answer: CellAnswer, path: OwnPath, cite: Cite) {
  const mart = answer.mart_source?.table;
  const sources = distinct(path.sources.map((source) => ownedAt(answer, path, source))).filter(
    (table) => table !== mart && ownerOf(answer, table),
  );
  const definition = answer.business_definition;
  const definer = definition?.text ? ownersText(definition.owners) : '';
  const martOwner = ownerOf(answer, mart);
  const owned = present(
    martOwner && `${martOwner} for the reporting data`,
    ...[...groupsOf(sources, (table) => ownerOf(answer, table))].map(
      ([owner, tables]) => `${owner} for ${inWords(tables.map(plainTable))}`,
    ),
    definer && `${definer} for the definition`,
  );
  const entries = answer.security_controls?.tables.filter(({ table }) => table === mart || sources.includes(table));
  return {
    owners: inWords(owned),
    severalOwners: owned.length > 1,
    ownersCite: cite(...(entries ?? []).map(({ member }) => member), definer && definition?.member),
  };
}

/** By which systems a figure was made, and who owned its data then. */
export function systemsView(answer: CellAnswer, path: OwnPath, cite: Cite) {
  const { calculating, others } = runsOn(answer, path);
  const last = calculating.find(({ run_id }) => run_id === path.steps[0]?.run_id);
  const declared = others.find((run) => run.declared);
  return {
    hasRuns: calculating.length > 0,
    tools: inWords(distinct(present(...calculating.map(({ engine }) => engine)))),
    ended: last?.ended_at ? longDate(last.ended_at) : null,
    unfinished: [...calculating, ...others].some((run) => run.state !== 'COMPLETED'),
    cite: cite(...calculating.map(({ member }) => member)),
    writer: declared ? { name: declared.engine ?? declared.job_name, cite: cite(declared.member) } : null,
    ...ownersView(answer, path, cite),
  };
}
