import type { Usage } from './measure.js';

export interface Figure {
  name: string;
  value: string;
  goal?: { text: string; holds: boolean };
}

export const number = (value: number): string =>
  value.toLocaleString('en', value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });

export function atMost(name: string, value: number, most: number, unit = 'times'): Figure {
  const goal = { text: `at most ${number(most)}`, holds: value <= most };
  return { name, value: `${number(value)} ${unit}`, goal };
}

export function atLeast(name: string, value: number, least: number): Figure {
  return { name, value: `${number(value)} times`, goal: { text: `at least ${number(least)}`, holds: value >= least } };
}

export function usage(name: string, { seconds, cpuSeconds, peakMib }: Usage): Figure {
  return { name, value: `${number(seconds)} s, ${number(cpuSeconds)} s CPU, ${number(peakMib)} MiB` };
}

export function figureLine({ name, value, goal }: Figure): string {
  const verdict = goal ? `goal: ${goal.text}, ${goal.holds ? 'holds' : 'MISSED'}` : '';
  return `  ${name.padEnd(52)} ${value.padEnd(24)} ${verdict}`.trimEnd();
}
