import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataset, minute, runId } from '../../support/pipeline-events.js';

const FOLDER = join(import.meta.dirname, '../../fixtures/marquez');
export const RECORDING = join(FOLDER, 'replies-0.50.0.jsonl');

export const jsonLines = (file: string) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** A history that shows how Marquez treats spellings, symlinks, and runs that fail, hang or nest. */
export const SAMPLE_EVENTS = jsonLines(join(FOLDER, 'events.jsonl'));

const pathOf = (name: string) =>
  `/namespaces/${encodeURIComponent(dataset(name).namespace)}/datasets/${encodeURIComponent(name)}`;
const NAMES = ['db.stg.loans', 'DB.STG.LOANS', 'db.raw.loans', 'db.lake.bonds', 'lake/1f3a', 'lake/9c2e', 'db.absent'];

/** Each kind of question that collection asks. */
export const SAMPLE_QUESTIONS = [
  `/events/lineage?after=${minute(20)}&before=${minute(27)}&sortDirection=asc&limit=500`,
  `/events/lineage?after=${minute(0)}&before=${minute(99)}&limit=1`,
  ...['stage', 'failed', 'hung', 'child', 'absent'].map((name) => `/jobs/runs/${runId(name)}`),
  ...NAMES.map((name) => `${pathOf(name)}/versions?limit=25&offset=0`),
  `${pathOf('db.stg.loans')}/versions?limit=2&offset=2`,
  `${pathOf('landing/loans.csv')}/versions?limit=25&offset=0`,
  ...['%25', 'STG.lo', 'bonds'].map((text) => `/search?q=${text}&filter=dataset&limit=200000`),
];

export interface Reply {
  question: string;
  status: number;
  body: Record<string, unknown>;
}

export async function repliesOf(url: string): Promise<Reply[]> {
  const replies: Reply[] = [];
  for (const question of SAMPLE_QUESTIONS) {
    const reply = await fetch(`${url}/api/v1${question}`);
    replies.push({ question, status: reply.status, body: (await reply.json()) as Reply['body'] });
  }
  return replies;
}

const RUN_FIELDS = ['id', 'state', 'createdAt', 'startedAt', 'endedAt'];

/** The parts of a reply that collection reads. Times are respelled, and a search's results put in one order. */
export function whatIsRead({ status, body }: Reply) {
  const { events, versions, results, totalCount } = body;
  const ofRun = (run) => run && RUN_FIELDS.map((key) => (key.endsWith('At') ? Date.parse(run[key]) : run[key]));
  if (status !== 200) return { status, body };
  if (events) return { events, totalCount };
  if (Array.isArray(versions)) return { writers: versions.map(({ createdByRun }) => ofRun(createdByRun)), totalCount };
  if (Array.isArray(results)) return results.map(({ namespace, name }) => `${namespace} ${name}`).sort();
  return ofRun(body);
}
