import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { ErrorObject, ValidateFunction } from 'ajv';
import { distinct, remembered } from '../base/collections.js';
import { type ErrorCode, EvidenceError } from '../base/errors.js';
import { packageFile } from '../base/package-files.js';
import { listed } from '../base/wording.js';
import type { Documents } from './generated/types.js';

export type SchemaName = keyof Documents;

/** Written by `npm run generate`. The second is slower, and is loaded only for a value that the first refuses. */
export const VALIDATORS = {
  quick: 'schemas/generated/validators.cjs',
  explaining: 'schemas/generated/explaining-validators.cjs',
};

const loaded = new Map<string, Partial<Record<SchemaName, ValidateFunction>>>();

export function schemaFiles(): string[] {
  return readdirSync(packageFile('schemas'))
    .filter((name) => name.endsWith('.schema.json'))
    .sort();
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

function validatorOf(name: SchemaName, file: string): ValidateFunction {
  const validate = remembered(loaded, file, () => createRequire(import.meta.url)(packageFile(file)))[name];
  if (!validate) throw new EvidenceError('INTERNAL', `The schema ${name} is missing from the installation. Reinstall.`);
  return validate;
}

function errorsOf(name: SchemaName, value: unknown): ErrorObject[] {
  if (validatorOf(name, VALIDATORS.quick)(value)) return [];
  const explain = validatorOf(name, VALIDATORS.explaining);
  explain(value);
  if (!explain.errors?.length) throw new EvidenceError('INTERNAL', `The validators of ${name} disagree. Reinstall.`);
  return explain.errors;
}

/** What is wrong with a value, in words; empty if it fits the schema. */
export function schemaProblems(name: SchemaName, value: unknown): string[] {
  return distinct(errorsOf(name, value).map(describe));
}

export function fitsButForNewKeys(name: SchemaName, value: unknown): boolean {
  return errorsOf(name, value).every(({ keyword }) => keyword === 'additionalProperties');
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

/** The same for a document that this software stored as JSON. */
export function parseConforming<Name extends SchemaName>(
  name: Name,
  json: Buffer | string,
  subject: string,
  code: ErrorCode = 'INTERNAL',
): Documents[Name] {
  let value: unknown;
  try {
    value = JSON.parse(json.toString());
  } catch (cause) {
    throw new EvidenceError(code, `${subject} is not JSON.`, { cause });
  }
  return conform(name, value, subject, code);
}
