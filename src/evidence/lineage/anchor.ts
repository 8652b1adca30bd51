import { shortInstant } from '../../base/time.js';
import { counted, listed } from '../../base/wording.js';
import { type Gap, gap } from '../../format/notices.js';
import type { DatasetName } from '../trace-path.js';
import { normalRunId } from './events.js';
import type { LineageQuestion } from './question.js';
import { type Run, runName } from './runs.js';

export interface Anchor {
  /** The run that wrote the filing, if it is known. */
  run: Run | null;
  /** The time at which the marts are pinned. */
  time: string;
  gaps: Gap[];
  /** The runs that the decision rests on. */
  considered: Run[];
}

const NAME_IT = 'Give the id of the run that wrote the filing as lineage.run_id, and supply its events.';
const NAME_OR_DECLARE_IT = `${NAME_IT} If its writer emits none, declare it as lineage.produced_by.`;

const FILING_ENDING = /\.(zip|xbrl|xml)$/i;

const fileName = (path: string): string => path.replace(/^.*[/\\]/, '');

export function filingStem(path: string): string {
  return fileName(path).replace(FILING_ENDING, '');
}

/** A run may record the XBRL file that was later zipped, or the other way round. */
export function isNamedLike({ table }: DatasetName, filingName: string): boolean {
  return filingStem(table).toLowerCase() === filingStem(filingName).toLowerCase();
}

function wrote(run: Run, filingName: string): boolean {
  return run.outputs.some((output) => isNamedLike(output, filingName));
}

function unanchored(question: LineageQuestion, considered: Run[], reason: string): Anchor {
  const message = `${reason} The tables are taken as they stood at ${shortInstant(question.submittedAt)}, which may be later than the filing was made.`;
  const gaps = [gap('FILING_RUN_UNKNOWN', question.filingName, message, NAME_OR_DECLARE_IT)];
  return { run: null, time: question.submittedAt, gaps, considered };
}

function doubtsAbout(run: Run, rivals: number, question: LineageQuestion): Gap[] {
  const doubts: string[] = [];
  if (run.state !== 'COMPLETED') doubts.push(run.state === 'RUNNING' ? 'has no recorded end' : 'did not complete');
  if (rivals > 1) doubts.push(`completed ${rivals} times under that id, and the last before submission was taken`);
  if (run.startedAt > question.submittedAt) doubts.push('began after the filing was submitted');
  if (run.inputs.some(({ facets }) => facets.dataQualityAssertions) && run.outputs.length === 0)
    doubts.push('only checked data');
  const filings = run.outputs.map((output) => fileName(output.table)).filter((name) => FILING_ENDING.test(name));
  if (filings.length > 0 && !wrote(run, question.filingName))
    doubts.push(`records writing ${listed(filings)} rather than this file`);
  return doubts.map((doubt) =>
    gap('FILING_RUN_DOUBTFUL', question.filingName, `The filing's run, ${runName(run)}, ${doubt}.`, NAME_IT),
  );
}

/** Asked once the filing has been read, since only its content gives the date. */
export function periodDoubts({ run }: Anchor, filingName: string, referenceDate: string): Gap[] {
  if (!run || run.startedAt >= referenceDate) return [];
  const message = `The filing's run, ${runName(run)}, began at ${shortInstant(run.startedAt)}, before the reference date. It may have written an earlier filing.`;
  return [gap('FILING_RUN_DOUBTFUL', filingName, message, NAME_IT)];
}

/** Finds the run that wrote the filing. It is never simply the latest. */
export function findAnchor(runs: readonly Run[], question: LineageQuestion): Anchor {
  const id = question.runId && normalRunId(question.runId);
  const considered = runs.filter((run) =>
    id ? run.id === id : run.state === 'COMPLETED' && wrote(run, question.filingName),
  );
  if (!id && considered.length !== 1) {
    const found = counted(considered.length, 'completed run');
    return unanchored(question, considered, `No run id was given, and ${found} wrote a file of this name.`);
  }
  const completed = considered.filter((run) => run.state === 'COMPLETED' && run.startedAt <= question.submittedAt);
  const run = completed.at(-1) ?? considered[0];
  if (!run) return unanchored(question, [], `No event has the run id ${id}.`);
  return { run, time: run.startedAt, gaps: doubtsAbout(run, completed.length, question), considered };
}
