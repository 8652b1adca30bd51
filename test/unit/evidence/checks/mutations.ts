import { EvidenceError } from '../../../../src/base/errors.js';
import { qualityEvidence } from '../../../../src/evidence/checks/quality-evidence.js';
import { lineageHealth } from '../../../../src/evidence/dbt/lineage-health.js';
import { dbtProjects } from '../../../../src/evidence/dbt/projects.js';
import { interpret, MART, pathOver, RAW, screened } from './samples.js';

const ODD_VALUES = [
  'null',
  '[]',
  '{}',
  '""',
  '-1',
  '1e999',
  'NaN',
  'true',
  '[null]',
  '"__proto__"',
  '{"toString":1}',
  '"0000-00-00"',
  '1.5',
];
const SCALAR = /(?<=:\s?)(?:"[^"\\\n]*"|[\w.+-]+|\[[^[\]{}]*\]|\{[^[\]{}]*\})/g;

export function seededRandom(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** Mostly swaps values, which leaves JSON readable and so reaches the readers; sometimes damages the text. */
export function mutate(text: string, random: (below: number) => number): string {
  const [from, length] = [random(text.length), random(40)];
  const kind = random(10);
  if (kind === 0) return text.slice(0, from);
  if (kind === 1) return text.slice(0, from) + text.slice(from + length);
  if (kind === 2) return text.slice(0, from) + String.fromCharCode(random(256)) + text.slice(from + 1);
  if (kind === 3) return text + text.slice(random(2) * from);
  const rarity = 5 + random(60);
  return text.replace(SCALAR, (value) =>
    random(rarity) === 0 ? (ODD_VALUES[random(ODD_VALUES.length)] ?? '') : value,
  );
}

/** Takes a file through every step. Only screening may refuse it, and only with a message that names it. */
export function fate(text: string, beside: Record<string, unknown>): 'read' | 'refused' {
  try {
    screened('mutant.json', text);
  } catch (error) {
    if (error instanceof EvidenceError && error.code === 'INPUT_UNREADABLE' && error.message.startsWith('mutant.json '))
      return 'refused';
    throw error;
  }
  const checks = interpret({ ...beside, 'mutant.json': text });
  qualityEvidence(checks, pathOver([MART, ['cet1']], [RAW, null]));
  lineageHealth({
    projects: dbtProjects([screened('mutant.json', text)]),
    lineage: { filingRun: null, tables: [MART, RAW] },
    readers: [],
    mappedTables: [MART.table],
    parseSql: () => ({ status: 'unparsed', reason: 'a stand-in' }),
  });
  return 'read';
}
