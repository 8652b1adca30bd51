import { readFile } from 'node:fs/promises';
import { dirname, relative, resolve } from 'node:path';
import pMap from 'p-map';
import { ensureKeyFile } from '../../adapters/key-file.js';
import { groupsOf } from '../../base/collections.js';
import { EvidenceError } from '../../base/errors.js';
import { packageFile } from '../../base/package-files.js';
import { saveFile } from '../../base/save-file.js';
import { fileRanges } from '../../bundle/file-ranges.js';
import { REPORT } from '../../bundle/layout.js';
import { type OpenBundle, openBundle } from '../../bundle/open-bundle.js';
import { readTrust } from '../../bundle/trust.js';
import { verifyBundle } from '../../bundle/verify-bundle.js';
import type { DemoResult, Diff, DiffChange, PackageResult, RowsResult } from '../../format/generated/types.js';
import { streamDiff } from '../../questions/diff/diff.js';
import { rowsQuestion, rowsResult, withRows } from '../../questions/rows/rows.js';
import { traceCell } from '../../questions/trace/trace.js';
import { draftReply } from '../../views/letter/reply.js';
import { demoLines } from '../../views/terminal/demo.js';
import { verificationExit } from '../../views/terminal/verification.js';
import { requireArchive } from '../../wiring/archives.js';
import { tuneEngine } from '../../wiring/engine.js';
import { readSettings } from '../../wiring/read-settings.js';
import { withRecomputePorts } from '../../wiring/recomputing.js';
import type { Settings } from '../../wiring/settings.js';
import { packageRequest } from '../../wiring/submissions.js';
import type { Flags } from '../options.js';
import { printResult, showProgress } from '../output.js';

const RECORDINGS = 'examples/bank/recordings';
const CET1 = { text: 'C 01.00 r0020 c0010', where: {} };

type DemoSettings = Settings & { signingKey: string };

/** A request lies in CYCLE/MODULE, and a cycle's name is its quarter, with a suffix if it is a correction. */
const seriesOf = (request: string): string => dirname(request).replace(/-\w+/, '');

/** The versions of a series are packaged in order, and two series at a time. */
async function packageRecordings(settings: DemoSettings): Promise<PackageResult[]> {
  const requests: string[] = JSON.parse(await readFile(packageFile(`${RECORDINGS}/requests.json`), 'utf8'));
  const results = new Map<string, PackageResult>();
  async function packageSeries(series: string[]): Promise<void> {
    for (const request of series) {
      showProgress(`Packaged ${results.size} of ${requests.length} requests`);
      results.set(request, await packageRequest(packageFile(`${RECORDINGS}/${request}`), settings));
    }
  }
  await pMap(groupsOf(requests, seriesOf).values(), packageSeries, { concurrency: 2 });
  return requests.flatMap((request) => results.get(request) ?? []);
}

async function sourceRows(bundle: OpenBundle, settings: Settings): Promise<RowsResult> {
  const question = await rowsQuestion(bundle, CET1);
  return withRecomputePorts(settings, (ports) => withRows(question, ports, (found) => rowsResult(found, {})));
}

async function changesBetween(before: OpenBundle, after: OpenBundle): Promise<Pick<Diff, 'changes' | 'gaps'>> {
  const diff = await streamDiff(before, after);
  const changes: DiffChange[] = [];
  for await (const change of diff.changes) changes.push(change);
  return { changes, gaps: diff.rest().gaps };
}

const near = (path: string): string => (relative('.', path).startsWith('..') ? path : relative('.', path));

/** Replays the recorded output of the example bank's pipeline. It ignores the user's settings and asks no server. */
export async function runDemo(folder: string, flags: Flags): Promise<void> {
  tuneEngine();
  const key = await ensureKeyFile(folder);
  const own = await readSettings({ config: packageFile(`${RECORDINGS}/catalog/corep-evidence.yaml`) }, {});
  const settings = {
    ...own,
    archive: resolve(folder, 'archive'),
    annex: resolve(folder, 'annex'),
    signingKey: key.path,
  };
  const bundles = await packageRecordings(settings);
  const [first] = bundles;
  const shown = bundles.find(({ kind }) => kind === 'resubmission');
  if (!first || !shown) throw new EvidenceError('INTERNAL', 'The recordings hold no resubmission. Reinstall.');

  const archive = requireArchive(settings);
  const verification = await verifyBundle(fileRanges(shown.location), await readTrust({ keys: [key.publicPath] }));
  const bundle = await openBundle(fileRanges(shown.location));
  const trace = await traceCell(bundle, CET1, archive);
  // Where DuckDB is missing, the trace says so and the rest of the demo stands.
  const rows = trace.answer.recomputation?.status === 'reproduced' ? await sourceRows(bundle, settings) : undefined;
  const diff = await changesBetween(await openBundle(fileRanges(first.location)), bundle);

  const report = resolve(folder, REPORT);
  await bundle.copy(REPORT, report);
  const letter = resolve(folder, 'letter.docx');
  await saveFile(letter, [await draftReply(bundle, [CET1], 'docx', archive)]);

  const result: DemoResult = {
    archive: settings.archive,
    public_key: key.publicPath,
    location: shown.location,
    report,
    letter,
    bundles,
    verification,
    trace,
    rows,
  };
  printResult(flags, result, () => demoLines(result, diff, near));
  process.exitCode = verificationExit(verification);
}
