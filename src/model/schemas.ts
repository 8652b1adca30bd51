import { readdirSync, readFileSync } from 'node:fs';
import { Ajv, type ErrorObject } from 'ajv';
import formats from 'ajv-formats';
import { type ErrorCode, EvidenceError } from './errors.js';
import type { Documents } from './generated/types.js';
import { packageFile } from './package-files.js';
import { listed } from './wording.js';

export type SchemaName = keyof Documents;

let shared: Ajv | undefined;

export function schemaFiles(): string[] {
  return readdirSync(packageFile('schemas'))
    .filter((name) => name.endsWith('.schema.json'))
    .sort();
}

function validators(): Ajv {
  if (!shared) {
    // The schemas themselves are checked by the tests, which saves each command a fifth of a second.
    shared = new Ajv({
      allErrors: true,
      allowUnionTypes: true,
      validateSchema: false,
      inlineRefs: false,
      verbose: true,
    });
    formats.default(shared, ['date', 'date-time']);
    for (const file of schemaFiles())
      shared.addSchema(JSON.parse(readFileSync(packageFile(`schemas/${file}`), 'utf8')));
  }
  return shared;
}

function describe(error: ErrorObject): string {
  const place =
    error.instancePath
      .slice(1)
      .replace(/\/(\d+)/g, '[$1]')
      .replaceAll('/', '.') || 'the top level';
  if (error.keyword === 'additionalProperties') {
    const known = Object.keys(error.parentSchema?.properties ?? {}).join(', ');
    return `${place} has the unknown key "${error.params.additionalProperty}" (known keys: ${known})`;
  }
  if (error.keyword === 'required') return `${place} lacks "${error.params.missingProperty}"`;
  if (error.keyword === 'enum') return `${place} must be one of ${error.params.allowedValues.join(', ')}`;
  return `${place} ${error.message}`;
}

/** What is wrong with a value, in words; empty if it fits the schema. */
export function schemaProblems(name: SchemaName, value: unknown): string[] {
  const validate = validators().getSchema(`${name}.schema.json`);
  if (!validate) throw new EvidenceError('INTERNAL', `The schema ${name} is missing from the installation. Reinstall.`);
  return validate(value) ? [] : [...new Set((validate.errors ?? []).map(describe))];
}

/** The value as its schema's type. Otherwise throws `code`, naming `subject` and each place at fault. */
export function conform<Name extends SchemaName>(
  name: Name,
  value: unknown,
  subject: string,
  code: ErrorCode = 'INTERNAL',
): Documents[Name] {
  const problems = schemaProblems(name, value);
  if (problems.length > 0) throw new EvidenceError(code, `${subject}: ${listed(problems, 8)}.`);
  return value as Documents[Name];
}
