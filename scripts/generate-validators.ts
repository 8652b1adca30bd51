// Compiles schemas/*.schema.json into one self-contained script, which saves each command up to half a second.
import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import formats from 'ajv-formats';
import { buildSync } from 'esbuild';
import { packageFile } from '../src/model/package-files.js';
import { schemaFiles, VALIDATORS } from '../src/model/schemas.js';

const ajv = new Ajv({
  schemas: schemaFiles().map((file) => JSON.parse(readFileSync(packageFile(`schemas/${file}`), 'utf8'))),
  allErrors: true,
  allowUnionTypes: true,
  inlineRefs: false,
  verbose: true,
  code: { source: true },
});
formats.default(ajv, ['date', 'date-time']);
const names = Object.fromEntries(schemaFiles().map((file) => [file.replace('.schema.json', ''), file]));

buildSync({
  stdin: { contents: standalone.default(ajv, names), resolveDir: packageFile('') },
  outfile: packageFile(VALIDATORS),
  bundle: true,
  minify: true,
  platform: 'node',
  logLevel: 'error',
});
