import { present } from '../../base/wording.js';
import { stepFinder } from '../../format/chain.js';
import type { LineageInput, LineageStep } from '../../format/generated/types.js';
import {
  basisText,
  columnName,
  filtersOf,
  MAY_COME_FROM,
  materializationText,
  originOf,
  originText,
  roleText,
  usageText,
} from '../../format/lineage-wording.js';
import { mayCarryAmount } from '../../format/roles.js';
import type { Chain } from '../sections/section.js';
import { oneLine } from './layout.js';

/** Deeper steps would run off the screen, so the tree starts again at the left. */
const MOST_INDENT = 60;

function detailLines(step: LineageStep): string[] {
  const selecting = step.inputs
    .filter((input) => !mayCarryAmount(input))
    .map((input) => `${columnName(input)} (${usageText(input)})`);
  return present(
    ...(step.transform?.split('\n').map((line, at) => `${at === 0 ? '=' : ' '} ${line.trim()}`) ?? []),
    ...filtersOf(step).map(oneLine),
    selecting.length > 0 && `rows chosen by ${selecting.join(', ')}`,
    materializationText(step),
  );
}

/** The chain as a tree, from the mart column down to the columns whose amounts flow into it. */
export function treeLines({ lineage_chain: chain, sources }: Chain): string[] {
  const stepOf = stepFinder(chain);
  const shown = new Set<LineageStep>();
  const lines: string[] = [];
  const stack: { column: LineageStep | LineageInput; branch: string; indent: string }[] = chain
    .slice(0, 1)
    .map((column) => ({ column, branch: '', indent: '' }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { column, branch, indent } = top;
    const step = stepOf(column);
    const doubt = 'role' in column && column.role !== 'value' ? ` (${roleText(column.role)})` : '';
    const hedge = 'possible' in column && column.possible ? `${MAY_COME_FROM} ` : '';
    const name = branch + hedge + columnName(column) + doubt;
    if (!step || shown.has(step)) {
      lines.push(`${name}  [${step ? 'see above' : originText(originOf(column, sources))}]`);
      continue;
    }
    shown.add(step);
    const inputs = step.inputs.filter(mayCarryAmount);
    lines.push(
      `${name}  [${basisText(step.basis)}, ${step.job ?? 'no recorded run'}]`,
      ...detailLines(step).map((line) => `${indent}${inputs.length > 0 ? '│' : ' '}  ${line}`),
    );
    const base = indent.length > MOST_INDENT ? '… ' : indent;
    for (const [at, input] of inputs.toReversed().entries())
      stack.push({
        column: input,
        branch: `${base}${at === 0 ? '└─ ' : '├─ '}`,
        indent: `${base}${at === 0 ? '   ' : '│  '}`,
      });
  }
  return lines;
}
