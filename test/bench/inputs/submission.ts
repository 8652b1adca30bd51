import { appendFileSync, createWriteStream, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipArchive } from 'archiver';
import { stringify } from 'yaml';
import { minute, runId } from '../../support/pipeline-events.js';
import { csvChunks, type SyntheticFiling, taxonomyTexts, xmlChunks } from '../../support/synthetic-filing.js';

export type Format = 'XML' | 'CSV';

export interface Submission {
  folder: string;
  request: string;
  filing: string;
  facts: number;
  /** The kinds of evidence without which a run does not count. */
  required?: string;
}

export interface SubmissionContent {
  filing: SyntheticFiling;
  facts: number;
  mappings: { cell: string; source_table: string; source_column: string }[];
  /** Without events, the request leaves the lineage to Marquez. The run that writes the filing is named `file`. */
  events?: object[];
  /** Rewrites the filing's text. */
  edit?: (text: string) => string;
}

export const EBA_DICTIONARY = 'http://www.eba.europa.eu/xbrl/crr/dict/';
export const SUBMITTED_MINUTE = 20 * 60;

// eba-xbridge sees facts only in the EBA's own namespaces.
const inEbaNamespaces = (text: string) => text.replaceAll('http://taxonomy.example/dict/', EBA_DICTIONARY);

export function writeFiles(folder: string, texts: Record<string, string>): void {
  for (const [path, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), inEbaNamespaces(text));
  }
}

function* batches(chunks: Iterable<string>, edit: (text: string) => string): Iterable<string> {
  let batch = '';
  for (const chunk of chunks) {
    batch += chunk;
    if (batch.length < 2 ** 20) continue;
    yield edit(inEbaNamespaces(batch));
    batch = '';
  }
  yield edit(inEbaNamespaces(batch));
}

async function writeFiling(path: string, format: Format, { filing, edit = (text) => text }: SubmissionContent) {
  if (format === 'XML') {
    for (const batch of batches(xmlChunks(filing), edit)) appendFileSync(path, batch);
    return;
  }
  const zip = new ZipArchive();
  for (const [name, chunks] of Object.entries(csvChunks(filing)))
    zip.append(Readable.from(batches(chunks, edit)), { name });
  await Promise.all([pipeline(zip, createWriteStream(path)), zip.finalize()]);
}

export const filingName = (format: Format) => (format === 'XML' ? 'filing.xbrl' : 'filing.zip');

/** Writes a request and all that it names into a new folder. */
export async function writeSubmission(folder: string, format: Format, content: SubmissionContent): Promise<Submission> {
  const { filing, facts, mappings, events } = content;
  const request = {
    submission_id: 'bench',
    filing: filingName(format),
    submitted_at: minute(SUBMITTED_MINUTE),
    taxonomy: 'taxonomy',
    mapping: 'mapping.yaml',
    lineage: { run_id: runId('file'), events: events && 'events.jsonl' },
  };
  writeFiles(join(folder, 'taxonomy'), taxonomyTexts(filing.tables));
  writeFiles(folder, { 'submission.json': JSON.stringify(request), 'mapping.yaml': stringify({ mappings }) });
  if (events) writeFiles(folder, { 'events.jsonl': events.map((event) => `${JSON.stringify(event)}\n`).join('') });
  await writeFiling(join(folder, request.filing), format, content);
  return { folder, request: join(folder, 'submission.json'), filing: join(folder, request.filing), facts };
}
