import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { ErrorObject, ValidateFunction } from 'ajv';
import { distinct, remembered } from '../base/collections.js';
import { type ErrorCode, EvidenceError } from '../base/errors.js';
import { packageFile } from '../base/package-files.js';
import { listed } from '../base/wording.js';
import type { Documents } from './generated/types.js';
import { tooNew } from './too-new.js';

export type SchemaName = keyof Documents;

/** Written by `npm run generate`. The first two are strict. The last two load only for a value that the first refuses. */
export const VALIDATORS = {
  quick: 'schemas/generated/validators.cjs',
  explaining: 'schemas/generated/explaining-validators.cjs',
  tolerant: 'schemas/generated/tolerant-validators.cjs',
};

const loaded = new Map<string, Partial<Record<SchemaName, ValidateFunction>>>();

export function schemaFiles(): string[] {
  return readdirSync(packageFile('schemas'))
    .filter((name) => name.endsWith('.schema.json'))
    .sort();
}

function keyPathOf({ instancePath }: ErrorObject): string {
  const path = instancePath.slice(1).replace(/\/(\d+)/g, '[$1]');
  return path.replaceAll('/', '.') || 'the top level';
}

function describeUnknown(error: ErrorObject): string {
  const path = keyPathOf(error);
  if (error.keyword === 'enum') return `${path} has the unknown value "${error.data}"`;
  if (error.keyword === 'additionalProperties')
    return `${path} has the unknown key "${error.params.additionalProperty}"`;
  return describe(error);
}

function describe(error: ErrorObject): string {
  const path = keyPathOf(error);
  if (error.keyword === 'additionalProperties') {
    const known = Object.keys(error.parentSchema?.properties ?? {}).join(', ');
    return `${path} has the unknown key "${error.params.additionalProperty}" (known keys: ${known})`;
  }
  if (error.keyword === 'required') return `${path} lacks "${error.params.missingProperty}"`;
  if (error.keyword === 'enum') return `${path} must be one of ${error.params.allowedValues.join(', ')}`;
  return `${path} ${error.message}`;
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

/** What is wrong with a value, in words; empty if it fits the schema and has no key beyond it. */
export function schemaProblems(name: SchemaName, value: unknown): string[] {
  return distinct(errorsOf(name, value).map(describe));
}

/** What is wrong with a stored value, apart from the keys and listed values that a later release may have added. */
function storedProblems(name: SchemaName, value: unknown): string[] {
  if (validatorOf(name, VALIDATORS.quick)(value)) return [];
  const validate = validatorOf(name, VALIDATORS.tolerant);
  return validate(value) ? [] : distinct((validate.errors ?? []).map(describe));
}

function refuseAny(problems: string[], subject: string, code: ErrorCode): void {
  if (problems.length > 0) throw new EvidenceError(code, `${subject}: ${listed(problems, 8)}.`);
}

/** Checks strictly what is written or typed. Throws `code`, naming `subject` and each key at fault. */
export function conform<Name extends SchemaName>(
  name: Name,
  value: unknown,
  subject: string,
  code: ErrorCode = 'INTERNAL',
): Documents[Name] {
  refuseAny(schemaProblems(name, value), subject, code);
  return value as Documents[Name];
}

/**
 * Reads a stored document tolerantly. It may hold keys and listed values that its type lacks,
 * so test for the value that is good, never for those that are bad.
 */
export function conformStored<Name extends SchemaName>(
  name: Name,
  value: unknown,
  subject: string,
  code: ErrorCode = 'INTERNAL',
): Documents[Name] {
  refuseAny(storedProblems(name, value), subject, code);
  return value as Documents[Name];
}

export function storedJson(json: Buffer | string, subject: string, code: ErrorCode): unknown {
  try {
    return JSON.parse(json.toString());
  } catch (cause) {
    throw new EvidenceError(code, `${subject} is not JSON.`, { cause });
  }
}

/** The same, from the document's bytes. */
export function parseStored<Name extends SchemaName>(
  name: Name,
  json: Buffer | string,
  subject: string,
  code: ErrorCode = 'INTERNAL',
): Documents[Name] {
  return conformStored(name, storedJson(json, subject, code), subject, code);
}

/** Reads a stored document that is to be sealed again. Anything unknown in it is FORMAT_TOO_NEW. */
export function parseConforming<Name extends SchemaName>(
  name: Name,
  json: Buffer | string,
  subject: string,
  code: ErrorCode = 'INTERNAL',
): Documents[Name] {
  const document = parseStored(name, json, subject, code);
  const unknown = errorsOf(name, document).map(describeUnknown);
  if (unknown.length === 0) return document;
  throw tooNew(`${subject} holds evidence that this release cannot carry over: ${listed(distinct(unknown), 8)}.`);
}
