import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { EvidenceError, systemCodeOf } from '../src/base/errors.js';
import { jsonBytes } from '../src/base/json.js';
import { packageFile, toolVersion } from '../src/base/package-files.js';
import type { SettingsFile } from '../src/format/generated/types.js';
import { VERIFIER_PAGE } from '../src/views/verifier-page.js';
import { CONFIG_FILE } from '../src/wiring/read-settings.js';
import { type Deployment, RECOMPUTE_SECONDS, SERVER_DEADLINE_SECONDS } from './deployment.js';

export type FunctionName = 'collect' | 'package' | 'recompute' | 'checkpoint' | 'api';

export const NODE_VERSION = 24;
// Two folders down, where `packageFile` expects to be.
const MODULE = 'dist/function/index';
export const HANDLER = `${MODULE}.handler`;
const CA_FILE = 'ca.pem';
/** Where Lambda unpacks it. */
export const DEPLOYED_CA_FILE = `/var/task/${CA_FILE}`;

const SQL_PARSER = 'polyglot_sql.wasm';
// CommonJS libraries call `require` for Node's own modules.
const REQUIRE =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

function copyCertificates(path: string, deployment: Deployment, target: string): void {
  const source = resolve(deployment.folder, path);
  try {
    writeFileSync(target, readFileSync(source));
  } catch (cause) {
    const message = `The ca_file ${source} cannot be read (${systemCodeOf(cause)}). Its path starts at the deployment file.`;
    throw new EvidenceError('SETTING_INVALID', message, { cause });
  }
}

function serverSettings(server: 'marquez' | 'openmetadata', deployment: Deployment, folder: string) {
  const given = deployment.settings[server];
  if (!given) return undefined;
  const certificates = `${server}.pem`;
  if (given.ca_file) copyCertificates(given.ca_file, deployment, join(folder, certificates));
  return { deadline_seconds: SERVER_DEADLINE_SECONDS, ...given, ca_file: given.ca_file && certificates };
}

/** Each function gets only the settings that it reads. */
function settingsOf(name: FunctionName, deployment: Deployment, folder: string): SettingsFile {
  const { timestamp_url, required_evidence, catalog, access } = deployment.settings;
  if (name === 'api') return { access };
  if (name === 'recompute')
    return { recompute_limits: { memory_mib: deployment.memory_mb / 2, disk_mib: 4096, seconds: RECOMPUTE_SECONDS } };
  if (name !== 'collect') return { timestamp_url };
  const marquez = serverSettings('marquez', deployment, folder);
  return { required_evidence, catalog, marquez, openmetadata: serverSettings('openmetadata', deployment, folder) };
}

/** DuckDB is a native library, so it is copied as npm installs it for Lambda's platform. */
function bundleEngine(folder: string): void {
  for (const name of ['@duckdb/node-api', '@duckdb/node-bindings', '@duckdb/node-bindings-linux-x64', 'detect-libc']) {
    const source = packageFile(`node_modules/${name}`);
    const advice = 'Deploy from Linux on x64, with the optional dependencies installed.';
    if (!existsSync(source))
      throw new EvidenceError('SETTING_INVALID', `annex_days needs the package ${name}. ${advice}`);
    cpSync(source, join(folder, 'node_modules', name), { recursive: true });
  }
  buildSync({
    entryPoints: [packageFile('src/adapters/duckdb-process.ts')],
    outfile: join(folder, 'dist/adapters/duckdb-process.js'),
    format: 'cjs',
    target: `node${NODE_VERSION}`,
  });
}

/** Writes one function with all that it reads, the AWS SDK included, so that what was tested is what runs. */
export function bundleFunction(name: FunctionName, deployment: Deployment, folder: string): string {
  const outfile = join(folder, `${MODULE}.mjs`);
  buildSync({
    absWorkingDir: packageFile(''),
    entryPoints: [`functions/${name}.ts`],
    outfile,
    bundle: true,
    // The library's default build loads its parts in a way that a bundler cannot follow.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    platform: 'node',
    format: 'esm',
    target: `node${NODE_VERSION}`,
    banner: { js: REQUIRE },
    logLevel: 'error',
  });
  if (readFileSync(outfile).includes(SQL_PARSER)) {
    const library = dirname(createRequire(import.meta.url).resolve('@polyglot-sql/sdk'));
    cpSync(join(library, SQL_PARSER), join(dirname(outfile), SQL_PARSER));
  }
  if (name === 'recompute') bundleEngine(folder);
  for (const shipped of ['schemas', 'templates', ...(name === 'api' ? [VERIFIER_PAGE] : [])])
    cpSync(packageFile(shipped), join(folder, shipped), { recursive: true });
  if (deployment.ca_file) copyCertificates(deployment.ca_file, deployment, join(folder, CA_FILE));
  writeFileSync(join(folder, 'package.json'), jsonBytes({ version: toolVersion() }));
  writeFileSync(join(folder, CONFIG_FILE), jsonBytes(settingsOf(name, deployment, folder)));
  return folder;
}
