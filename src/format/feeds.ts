import { distinctValues, groupsOf } from '../base/collections.js';
import { stepFinder } from './chain.js';
import type { LineageInput, LineageSource, LineageStep } from './generated/types.js';

/** A source for people. `files` is set where it stands for several files of one feed, and `table` is then the feed. */
export type ShownSource = LineageSource & { files?: { count: number; first: string; last: string } };

/** The sources, with the files of a feed that are used alike shown as one. */
export function withFeedsFolded(sources: readonly LineageSource[]): ShownSource[] {
  const alike = groupsOf(sources, ({ namespace, table, feed, column, role, possible }) =>
    JSON.stringify([namespace, feed ?? table, column, role, possible]),
  );
  return [...alike.values()].map((files) => {
    const [source] = files;
    if (!source.feed || files.length === 1) return source;
    const last = files.at(-1) ?? source;
    return { ...source, table: source.feed, files: { count: files.length, first: source.table, last: last.table } };
  });
}

export function filesText({ files }: ShownSource): string | undefined {
  return files && `${files.count} files, ${files.first} to ${files.last}`;
}

interface Chain {
  lineage_chain: LineageStep[];
  sources: LineageSource[];
}

const isEarlier = (step: LineageStep, input: LineageInput): boolean =>
  input.namespace === step.namespace && input.table === step.table && input.column === step.column;

function loadOf(step: LineageStep): string {
  const inputs = step.inputs.filter((input) => !isEarlier(step, input));
  return JSON.stringify([step.job, step.basis, step.transform, step.filters, inputs]);
}

/** A chain for people: it names feeds for their files, and the runs that loaded one alike are one step. */
export function withLoadsFolded({ lineage_chain: chain, sources }: Chain): Chain {
  const keyOf = ({ namespace, table }: LineageInput | LineageSource): string => `${namespace}\0${table}`;
  const feeds = new Map(sources.flatMap((source) => (source.feed ? [[keyOf(source), source.feed]] : [])));
  if (feeds.size === 0) return { lineage_chain: chain, sources };
  const asFeed = (input: LineageInput): LineageInput => ({ ...input, table: feeds.get(keyOf(input)) ?? input.table });
  const steps = chain.map((step) => ({ ...step, inputs: distinctValues(step.inputs.map(asFeed)) }));
  const stepOf = stepFinder(steps);
  const kept = new Set(steps.slice(0, 1));
  for (const step of kept) {
    foldEarlier(step, stepOf);
    for (const input of step.inputs) kept.add(stepOf(input) ?? step);
  }
  const named = sources.map((source) => ({ ...source, table: source.feed ?? source.table }));
  return { lineage_chain: steps.filter((step) => kept.has(step)), sources: distinctValues(named) };
}

/** Leads a step past the earlier ones that did the same. Their doubts become its own. */
function foldEarlier(step: LineageStep, stepOf: (input: LineageInput) => LineageStep | undefined): void {
  const load = loadOf(step);
  const passed = new Set([step]);
  let link = step.inputs.find((input) => isEarlier(step, input));
  let doubted = false;
  for (
    let same = link && stepOf(link);
    same && !passed.has(same) && loadOf(same) === load;
    same = link && stepOf(link)
  ) {
    passed.add(same);
    doubted ||= link?.possible === true;
    link = same.inputs.find((input) => isEarlier(step, input));
  }
  if (passed.size === 1) return;
  const inputs = [...step.inputs.filter((input) => !isEarlier(step, input)), ...(link ? [link] : [])];
  step.inputs = doubted ? inputs.map((input) => ({ ...input, possible: true })) : inputs;
}
