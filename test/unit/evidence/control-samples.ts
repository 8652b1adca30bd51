import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import formats from 'ajv-formats';
import { strictSchema } from '../../../scripts/schema-variants.js';
import { packageFile } from '../../../src/base/package-files.js';
import type { SourceFile } from '../../../src/base/source-file.js';
import type { Fact, FactKind } from '../../../src/format/fact.js';
import type { Remarks } from '../../../src/format/notices.js';

export function source(...lines: string[]): SourceFile {
  return { name: 'input.csv', member: 'data/sources/input.csv', bytes: Buffer.from(lines.join('\n')) };
}

export function fact(value: string | null, kind: Partial<FactKind> = {}, keys: Fact['keys'] = {}): Fact {
  const cet1 = { cell: 'C 01.00 r0020 c0010', datapoint: 'dp33411', concept: 'eba_met:qABJ' };
  return { value, keys, kind: { ...cet1, dimensions: {}, unit: 'EUR', decimals: '-4', ...kind } };
}

export function exposure(value: string, counterparty: string): Fact {
  return fact(value, { cell: 'C 28.00 c0290', datapoint: 'dp1', concept: 'eba_met:qAAA' }, { qINC: counterparty });
}

export function codes({ gaps, findings }: Remarks): string[] {
  return [...gaps.map(({ code }) => `gap ${code}`), ...findings.map(({ code }) => `finding ${code}`)];
}

const ajv = new Ajv({ allowUnionTypes: true });
formats.default(ajv);
for (const name of ['common', 'controls'])
  ajv.addSchema(strictSchema(readFileSync(packageFile(`schemas/${name}.schema.json`), 'utf8')));

/** Fails the test unless the value fits its definition in the schema. */
export function fitting<T>(definition: string, value: T): T {
  if (!ajv.validate(`controls.schema.json#/$defs/${definition}`, value)) throw new Error(ajv.errorsText());
  return value;
}
