// Compiles schemas/*.schema.json into self-contained scripts, which saves each command up to half a second.
import { readFileSync } from 'node:fs';
import { Ajv, type Options } from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import formats from 'ajv-formats';
import { buildSync } from 'esbuild';
import { packageFile } from '../src/base/package-files.js';
import { schemaFiles, VALIDATORS } from '../src/format/schemas.js';
import { strictSchema, tolerantSchema } from './schema-variants.js';

const texts = schemaFiles().map((file) => readFileSync(packageFile(`schemas/${file}`), 'utf8'));
const names = Object.fromEntries(schemaFiles().map((file) => [file.replace('.schema.json', ''), file]));

function compile(outfile: string, options: Options): void {
  const ajv = new Ajv({ allowUnionTypes: true, inlineRefs: false, code: { source: true }, ...options });
  formats.default(ajv, ['date', 'date-time']);
  buildSync({
    stdin: { contents: standalone.default(ajv, names), resolveDir: packageFile('') },
    outfile: packageFile(outfile),
    bundle: true,
    minify: true,
    platform: 'node',
    logLevel: 'error',
  });
}

compile(VALIDATORS.quick, { schemas: texts.map(strictSchema), messages: false });
compile(VALIDATORS.explaining, { schemas: texts.map(strictSchema), allErrors: true, verbose: true });
compile(VALIDATORS.tolerant, { schemas: texts.map(tolerantSchema), strictTuples: false });
