import { counted } from '../../base/wording.js';
import type { Check } from '../../format/generated/types.js';

/** The notes that make a pass worth less than it looks. */
export const CAVEATS = {
  condition: 'Only rows that meet a condition were checked.',
  partition: 'The batch was one partition or a sample of the data.',
  sample: 'dbt ran on a sample of the data.',
  tolerance: 'It passed within its tolerance although some rows were unexpected.',
  duringWrite: 'It ran before the run that wrote the table had ended, so it may have seen earlier rows.',
};

const SUMMED_UP: [notes: string[], words: string][] = [
  [[CAVEATS.condition, CAVEATS.partition, CAVEATS.sample], 'on only some of the rows'],
  [[CAVEATS.tolerance], 'although some rows were unexpected'],
  [[CAVEATS.duringWrite], 'before the run that wrote the table had ended'],
];

/** Sentences for a cell's statement, which many readers see without each check's notes. */
export function caveatsOn(passed: readonly Check[]): string[] {
  return SUMMED_UP.flatMap(([notes, words]) => {
    const affected = passed.filter((check) => check.notes.some((note) => notes.includes(note)));
    return affected.length > 0 ? `${counted(affected.length, 'check')} passed ${words}.` : [];
  });
}
