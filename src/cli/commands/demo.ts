import { readFile } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import { ensureKeyFile } from '../../adapters/key-file.js';
import { EvidenceError } from '../../base/errors.js';
import { packageFile } from '../../base/package-files.js';
import { counted } from '../../base/wording.js';
import { fileRanges } from '../../bundle/file-ranges.js';
import { REPORT } from '../../bundle/layout.js';
import { openBundle } from '../../bundle/open-bundle.js';
import { readTrust } from '../../bundle/trust.js';
import { verifyBundle } from '../../bundle/verify-bundle.js';
import type { DemoResult, PackageResult } from '../../format/generated/types.js';
import { moduleText } from '../../format/module-names.js';
import { caseCount } from '../../format/notice-weights.js';
import { rowsQuestion, rowsResult, withRows } from '../../questions/rows/rows.js';
import { traceCell } from '../../questions/trace/trace.js';
import { columnLines, indented } from '../../views/terminal/layout.js';
import { responseLines } from '../../views/terminal/response.js';
import { rowsLines } from '../../views/terminal/rows.js';
import { verificationExit, verificationLines } from '../../views/terminal/verification.js';
import { requireArchive } from '../../wiring/archives.js';
import { readSettings } from '../../wiring/read-settings.js';
import { withRecomputePorts } from '../../wiring/recomputing.js';
import { packageRequest } from '../../wiring/submissions.js';
import type { Flags } from '../options.js';
import { printResult, showProgress } from '../output.js';

const RECORDINGS = 'examples/bank/recordings';
const CELL = 'C 01.00 r0020 c0010';

/** A path as it must be typed into a shell. */
const typed = (path: string): string => (/^[\w./\\:-]+$/.test(path) ? path : `"${path}"`);

function bundleRow({ module, reference_date, version, kind, status, coverage, findings }: PackageResult): string[] {
  const traced = `${coverage.cells_traced} of ${counted(coverage.cells, 'cell')} traced`;
  return [
    `  ${moduleText(module)}`,
    reference_date,
    `version ${version}`,
    kind,
    status,
    traced,
    counted(caseCount(findings), 'finding'),
  ];
}

/** Replays the recorded output of the example bank's pipeline. It ignores the user's settings and asks no server. */
export async function runDemo(folder: string, flags: Flags): Promise<void> {
  const key = await ensureKeyFile(folder);
  const own = await readSettings({ config: packageFile(`${RECORDINGS}/catalog/corep-evidence.yaml`) }, {});
  const settings = {
    ...own,
    archive: resolve(folder, 'archive'),
    annex: resolve(folder, 'annex'),
    signingKey: key.path,
  };
  const requests: string[] = JSON.parse(await readFile(packageFile(`${RECORDINGS}/requests.json`), 'utf8'));
  const bundles: PackageResult[] = [];
  for (const request of requests) {
    showProgress(`Packaging ${bundles.length + 1} of ${requests.length}`);
    bundles.push(await packageRequest(packageFile(`${RECORDINGS}/${request}`), settings));
  }
  const shown = bundles.find(({ kind }) => kind === 'resubmission');
  if (!shown) throw new EvidenceError('INTERNAL', 'The recordings hold no resubmission. Reinstall.');
  const verification = await verifyBundle(fileRanges(shown.location), await readTrust({ keys: [key.publicPath] }));
  const bundle = await openBundle(fileRanges(shown.location));
  const trace = await traceCell(bundle, { text: CELL, where: {} }, requireArchive(settings));
  const question = await rowsQuestion(bundle, { text: CELL, where: {} });
  // Where DuckDB is missing, the trace says so and the rest of the demo stands.
  const rows =
    trace.answer.recomputation?.status === 'reproduced'
      ? await withRecomputePorts(settings, (ports) => withRows(question, ports, (found) => rowsResult(found, {})))
      : undefined;
  const report = resolve(folder, REPORT);
  await bundle.copy(REPORT, report);
  const near = (path: string): string => (relative('.', path).startsWith('..') ? path : relative('.', path));
  const result: DemoResult = {
    archive: settings.archive,
    public_key: key.publicPath,
    location: shown.location,
    report,
    bundles,
    verification,
    trace,
    rows,
  };
  printResult(flags, result, () => [
    `1. Packaged the example bank's filings into ${near(settings.archive)}`,
    ...columnLines(bundles.map(bundleRow)),
    '  The bank is fictional, and its catalog, approvals and receipt are made up. "Complete" means that no gap was recorded.',
    '',
    `2. corep-evidence verify BUNDLE --trust ${typed(near(key.publicPath))}`,
    ...indented(verificationLines(verification)),
    '',
    `3. corep-evidence trace BUNDLE "${CELL}"`,
    ...indented(responseLines(trace)),
    '',
    `4. corep-evidence rows BUNDLE "${CELL}" --annex ${typed(near(settings.annex))}`,
    ...indented(rows ? rowsLines(rows) : ['The figure was not recomputed, so its rows cannot be listed.']),
    '',
    `The bundle is ${near(shown.location)}`,
    `Open its report in a browser: ${near(report)}`,
    `Start the portal: corep-evidence serve --archive ${typed(near(settings.archive))}`,
  ]);
  process.exitCode = verificationExit(verification);
}
