import { EvidenceError } from '../../base/errors.js';
import { counted, joined, keysText, listed } from '../../base/wording.js';
import type { ExtractResult } from '../../format/generated/types.js';
import { parseQueries } from '../../questions/trace/where.js';
import { noticeLines } from '../../views/terminal/notices.js';
import { makeExtract } from '../../wiring/extracts.js';
import { readSettings } from '../../wiring/read-settings.js';
import type { Flags } from '../options.js';
import { printResult, showProgress } from '../output.js';
import { signingKeyOf } from '../signing-key.js';

type ExtractFlags = Flags & {
  where?: string[];
  output: string;
  attach?: string[];
  recipient?: string;
  record: boolean;
};

function recordLine({ recorded }: ExtractResult): string {
  if (!recorded) return 'It is not recorded in an archive.';
  return `${recorded.created ? 'Recorded' : 'Already recorded'} as ${recorded.reference}`;
}

function extractLines(result: ExtractResult): string[] {
  const { path, figures, attachments } = result;
  return [
    `Saved an extract of ${counted(figures.length, 'figure')} as ${path}`,
    ...figures.map(({ cell, keys, label }) => `  ${joined([cell, keysText(keys), label], '  ')}`),
    ...(attachments.length > 0 ? [`Attached, and not screened: ${listed(attachments.map(({ name }) => name))}`] : []),
    `Extract id  ${result.extract_id}`,
    `From bundle ${result.bundle_id}`,
    recordLine(result),
    ...noticeLines('Warnings', result.warnings),
  ];
}

export async function runExtract(bundle: string, cells: string[], flags: ExtractFlags): Promise<void> {
  const queries = parseQueries(cells, flags.where);
  const settings = await readSettings(flags, process.env);
  if (!settings.signingKey && !settings.archive)
    throw new EvidenceError('USAGE', 'An extract is sealed. Give --signing-key KEY.pem or --signing-key kms:ID.');
  const signingKey = await signingKeyOf(settings);
  const { output, attach, recipient, record } = flags;
  showProgress('Verifying the bundle');
  const result = await makeExtract({ bundle, queries, output, attach, recipient, record }, { ...settings, signingKey });
  printResult(flags, result, extractLines);
}
