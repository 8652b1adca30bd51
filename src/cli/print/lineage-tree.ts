import type { CellAnswer, LineageInput, LineageSource, LineageStep } from '../../model/generated/types.js';
import { columnName, ORIGINS } from '../../model/lineage-wording.js';

/** Deeper steps would run off the screen, so the tree starts again at the left. */
const MOST_INDENT = 60;

const keyOf = ({ namespace, table, column, run_id }: LineageStep | LineageInput): string =>
  [namespace, table, column, run_id].join('\0');
const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

function detailLines(step: LineageStep): string[] {
  const selecting = step.inputs.filter(({ role }) => role !== 'value' && role !== 'unknown');
  return [
    ...(step.transform?.split('\n').map((line, at) => `${at === 0 ? '=' : ' '} ${line.trim()}`) ?? []),
    ...(step.filters ?? []).map(({ kind, text }) => `${kind}: ${oneLine(text)}`),
    ...(selecting.length > 0
      ? [`rows chosen by ${selecting.map((input) => `${columnName(input)} (${input.role})`).join(', ')}`]
      : []),
    ...(step.materialization === 'incremental' ? ['incremental: it holds the rows of several runs'] : []),
  ];
}

function heading(step: LineageStep): string {
  const made = [step.basis.replace('_', ' '), step.materialization === 'view' && 'view', step.job ?? 'no recorded run'];
  return `[${made.filter(Boolean).join(', ')}]`;
}

/** The chain as a tree, from the mart column down to the columns whose amounts flow into it. */
export function treeLines({ lineage_chain: chain, sources }: CellAnswer): string[] {
  const steps = new Map(chain.map((step) => [keyOf(step), step]));
  const [shown, lines] = [new Set<LineageStep>(), [] as string[]];
  const stack: { place: LineageStep | LineageInput; branch: string; indent: string }[] = chain
    .slice(0, 1)
    .map((place) => ({ place, branch: '', indent: '' }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { place, branch, indent } = top;
    const step = steps.get(keyOf(place));
    const name = `${branch}${columnName(place)}${'role' in place && place.role === 'unknown' ? ' (role unknown)' : ''}`;
    if (!step || shown.has(step)) {
      const origin =
        sources.find(({ namespace, table }) => namespace === place.namespace && table === place.table)?.origin ?? null;
      lines.push(`${name}  [${step ? 'see above' : ORIGINS[origin ?? 'none']}]`);
      continue;
    }
    shown.add(step);
    const inputs = step.inputs.filter(({ role }) => role === 'value' || role === 'unknown');
    lines.push(
      `${name}  ${heading(step)}`,
      ...detailLines(step).map((line) => `${indent}${inputs.length > 0 ? '│' : ' '}  ${line}`),
    );
    const base = indent.length > MOST_INDENT ? '… ' : indent;
    for (const [at, input] of inputs.toReversed().entries())
      stack.push({
        place: input,
        branch: `${base}${at === 0 ? '└─ ' : '├─ '}`,
        indent: `${base}${at === 0 ? '   ' : '│  '}`,
      });
  }
  return lines;
}

export function sourceRows(sources: readonly LineageSource[]): string[][] {
  return sources.map((source) => [source.role, columnName(source), source.namespace, ORIGINS[source.origin ?? 'none']]);
}
