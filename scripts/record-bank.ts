import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir, hostname, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { BANK, runBankPipeline } from '../test/interop/bank-pipeline.js';

const MAX_BYTES = 2_000_000;
const NAMESPACE = 'postgres://warehouse:5432';

function filesIn(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path));
  return paths.filter((path) => statSync(path).isFile());
}

// dbt's own macros are six sevenths of a manifest, and say nothing about the bank.
function withoutMacros(manifest: string): string {
  return JSON.stringify({ ...JSON.parse(manifest), macros: {} });
}

function rewrite(file: string, folder: string, namespace: string): void {
  const original = readFileSync(file, 'utf8');
  const text = (basename(file) === 'manifest.json' ? withoutMacros(original) : original)
    .replaceAll(`${folder}/`, '')
    .replaceAll(namespace, NAMESPACE);
  const local = [`${tmpdir()}/`, `${homedir()}/`, BANK, '127.0.0.1', `"${hostname()}"`, `//${hostname()}`];
  const leak = local.find((name) => text.includes(name));
  if (leak) throw new Error(`${file} still names ${leak}. The recordings were left as they were.`);
  writeFileSync(file, text);
}

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'corep-evidence-bank-')));
try {
  const { output, namespace, requests } = await runBankPipeline(folder);
  const files = filesIn(output);
  // Approvals hold each filing's hash, so filings keep their bytes.
  for (const file of files.filter((path) => !path.endsWith('.zip'))) rewrite(file, folder, namespace);
  const bytes = files.reduce((sum, file) => sum + statSync(file).size, 0);
  if (bytes > MAX_BYTES) throw new Error(`The recordings would take ${bytes} bytes; the limit is ${MAX_BYTES}.`);

  const recordings = join(BANK, 'recordings');
  rmSync(recordings, { recursive: true, force: true });
  cpSync(output, recordings, { recursive: true });
  console.log(`Recorded ${requests.length} requests in ${recordings}: ${files.length} files, ${bytes} bytes.`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
