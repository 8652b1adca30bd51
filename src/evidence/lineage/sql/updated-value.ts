import { allOf, columnFrom, link, possibly, type Step, step } from './steps.js';

/** Arithmetic on a column, as in `t.amount * fx.rate`. In any other form, another value may take its place. */
const ADJUSTS = /^(?:round\s*)?[\s(-]*(?:\w+\.)?(\w+)\s*[-+*/]/i;

export function adjustsColumn(expression: string, column: string): boolean {
  return ADJUSTS.exec(expression)?.[1]?.toLowerCase() === column.toLowerCase();
}

function valuesIn(at: Step): { names: string[]; lastExpression: string } {
  const result = columnFrom(at);
  if (result.status !== 'resolved') return { names: [], lastExpression: '' };
  const values = result.inputs.filter(({ role }) => role === 'value');
  return {
    names: values.map(({ relation, column }) => [...relation.parts, column].join('.')),
    lastExpression: result.expression.split(';\n').at(-1) ?? '',
  };
}

/** A column after a script has updated it. The old value is possible where another may take its place in every row. */
export function updatedValue(column: string, old: Step, fresh: Step, inEveryRow: boolean): Step {
  const settled = (): Step => {
    const [before, after] = [valuesIn(old), valuesIn(fresh)];
    if (before.names.length === 0 || after.names.length === 0 || adjustsColumn(after.lastExpression, column))
      return inEveryRow ? fresh : allOf([old, fresh]);
    // As in `coalesce(other.amount, amount)`.
    const mayChoose = /[(,]|\bcase\b/i.test(after.lastExpression);
    const value = mayChoose && before.names.every((name) => after.names.includes(name)) ? possibly(fresh) : fresh;
    return inEveryRow ? value : allOf([possibly(old), value]);
  };
  return step(() => [link(settled())]);
}
