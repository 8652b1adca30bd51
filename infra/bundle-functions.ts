import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import type { SettingsFile } from '../src/model/generated/types.js';
import { jsonBytes } from '../src/model/json.js';
import { packageFile, toolVersion } from '../src/model/package-files.js';
import { CONFIG_FILE } from '../src/wiring/read-settings.js';
import { type Deployment, SERVER_DEADLINE_SECONDS } from './deployment.js';

export type FunctionName = 'collect' | 'package' | 'checkpoint' | 'api';

export const NODE_VERSION = 24;
// Two folders down, where `packageFile` expects to be.
const MODULE = 'dist/function/index';
export const HANDLER = `${MODULE}.handler`;

const SQL_PARSER = 'polyglot_sql.wasm';
// CommonJS libraries call `require` for Node's own modules.
const REQUIRE =
  "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);";

/** Only `collect` asks servers, so only its bundle names them. */
function writeSettings(name: FunctionName, deployment: Deployment, folder: string): void {
  const { timestamp_url, required_evidence, catalog } = deployment.settings;
  const settings: SettingsFile = name === 'collect' ? { required_evidence, catalog } : { timestamp_url };
  for (const server of ['marquez', 'openmetadata'] as const) {
    const given = deployment.settings[server];
    if (!given || name !== 'collect') continue;
    if (given.ca_file)
      cpSync(resolve(deployment.folder, given.ca_file), join(folder, `${server}.pem`), { dereference: true });
    settings[server] = {
      deadline_seconds: SERVER_DEADLINE_SECONDS,
      ...given,
      ca_file: given.ca_file && `${server}.pem`,
    };
  }
  writeFileSync(join(folder, CONFIG_FILE), jsonBytes(settings));
}

/** Writes one function with all that it reads, the AWS SDK included, so that what was tested is what runs. */
export function bundleFunction(name: FunctionName, deployment: Deployment, folder: string): string {
  const outfile = join(folder, `${MODULE}.mjs`);
  buildSync({
    absWorkingDir: packageFile(''),
    entryPoints: [`functions/${name}.ts`],
    outfile,
    bundle: true,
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
  for (const shipped of ['schemas', 'templates'])
    cpSync(packageFile(shipped), join(folder, shipped), { recursive: true });
  writeFileSync(join(folder, 'package.json'), jsonBytes({ version: toolVersion() }));
  if (name !== 'api') writeSettings(name, deployment, folder);
  return folder;
}
