import { groupsOf } from '../../base/collections.js';
import { counted, grouped, joined, type OptionalText, present } from '../../base/wording.js';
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
import { clipped, oneLine } from './layout.js';

/** Deeper steps would run off the screen, so the tree starts again at the left. */
const MOST_INDENT = 60;

const BRIEF_LINES = 10;
const BRIEF_FORMULA = 80;

/** What a tree says of each step: beside its name, and below it. */
interface TreeLook {
  note(step: LineageStep): OptionalText;
  details(step: LineageStep): string[];
}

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
function drawTree({ lineage_chain: chain, sources }: Chain, look: TreeLook): string[] {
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
      joined([name, look.note(step)], '  '),
      ...look.details(step).map((line) => `${indent}${inputs.length > 0 ? '│' : ' '}  ${line}`),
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

export function treeLines(chain: Chain): string[] {
  return drawTree(chain, {
    note: ({ basis, job }) => `[${basisText(basis)}, ${job ?? 'no recorded run'}]`,
    details: detailLines,
  });
}

/** The top of the tree, with each step's formula and filters in one line. */
export function briefTreeLines(chain: Chain): string[] {
  const lines = drawTree(chain, {
    note: (step) => {
      const formula = joined([step.transform && `= ${step.transform}`, ...filtersOf(step)], ' · ');
      const basis = step.basis !== 'parsed' && `[${basisText(step.basis)}]`;
      return joined([basis, clipped(oneLine(formula), BRIEF_FORMULA)], '  ');
    },
    details: () => [],
  });
  if (lines.length <= BRIEF_LINES) return lines;
  const steps = chain.lineage_chain;
  const bases = [...groupsOf(steps, ({ basis }) => basisText(basis))];
  const tally = joined(bases.map(([basis, own]) => `${grouped(own.length)} ${basis}`));
  const shown = lines.slice(0, BRIEF_LINES / 2);
  const more = counted(lines.length - shown.length, 'more line');
  return [...shown, `And ${more}. The whole chain has ${counted(steps.length, 'step')}: ${tally}.`];
}
