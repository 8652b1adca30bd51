import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { loadSqlParser } from '../../src/evidence/lineage/sql/parser.js';
import type { SqlColumn, SqlOutput } from '../../src/evidence/lineage/sql/statement.js';
import { corpus } from '../support/corpus.js';

interface InputField {
  name: string;
  field: string;
  transformations?: { type: string }[];
}

interface Dataset {
  name: string;
  facets?: {
    schema?: { fields: { name: string }[] };
    columnLineage?: { fields: Record<string, { inputFields: InputField[] }> };
  };
}

interface RunEvent {
  job?: { facets?: { sql?: { query: string } } };
  inputs?: Dataset[];
  outputs?: Dataset[];
}

const parse = await loadSqlParser();
const json = (...parts: string[]) => JSON.parse(readFileSync(corpus(...parts), 'utf8'));
const sqlOf = (event: RunEvent) => event.job?.facets?.sql?.query ?? '';

function eventsWithSql(folder: string): RunEvent[] {
  const files = readdirSync(corpus('openlineage', folder)).filter((name) => name.endsWith('.json'));
  return files.flatMap((name): RunEvent[] => [json('openlineage', folder, name)].flat()).filter(sqlOf);
}

function outputOf(sql: string, dialect: string, inputs: Dataset[] = []): SqlOutput {
  const parsed = parse(sql, dialect);
  if (parsed.status !== 'parsed') throw new Error(`${parsed.reason}\n${sql}`);
  return parsed.statements[0].resolve(({ parts }) => {
    const fields = inputs.find(({ name }) => name.endsWith(`.${parts.at(-1)}`))?.facets?.schema?.fields;
    return { names: fields?.map(({ name }) => name) ?? [], complete: fields !== undefined };
  });
}

function inputsOf(column: SqlColumn, roles: string[]): string[] {
  if (column.status !== 'resolved') throw new Error(JSON.stringify(column));
  const wanted = column.inputs.filter(({ role, column }) => column !== null && roles.includes(role));
  return [...new Set(wanted.map(({ relation, column }) => `${relation.parts.at(-1)}.${column}`))].sort();
}

describe('SQL in captured events', () => {
  // dbt-ol gives a CASE test as an input like any other.
  it.each([
    ['events/dbt-postgres', 'postgres', ['value', 'condition'], 42],
    ['facet-examples', 'hive', ['value'], 11],
  ])('gives the inputs that the producer emitted in %s', (folder, dialect, roles, columns) => {
    let compared = 0;
    for (const event of eventsWithSql(folder)) {
      const output = outputOf(sqlOf(event), dialect, dialect === 'hive' ? event.inputs : []);
      for (const [name, { inputFields }] of Object.entries(event.outputs?.[0].facets?.columnLineage?.fields ?? {})) {
        const direct = inputFields.filter(({ transformations = [] }) => transformations[0]?.type !== 'INDIRECT');
        const emitted = direct.map((input) => `${input.name.split('.').at(-1)}.${input.field}`);
        expect(inputsOf(output.column(name), roles), name).toEqual([...new Set(emitted)].sort());
        compared++;
      }
    }
    expect(compared).toBe(columns);
  });

  it("resolves without schemas in Marquez's demo, but for bare names in subqueries and two invalid statements", () => {
    const statements = new Set(eventsWithSql('events/marquez-seed').map(sqlOf));
    const outcomes = [...statements].map((sql) => {
      const parsed = parse(sql, 'postgres');
      if (parsed.status !== 'parsed') return parsed.reason;
      const output = outputOf(sql, 'postgres');
      const open = output.columns.names.filter((name) => output.column(name).status !== 'resolved');
      return open.length > 0 ? `unresolved: ${parsed.statements[0].target?.parts.join('.')}` : 'resolved';
    });
    expect(outcomes.filter((outcome) => outcome !== 'resolved').sort()).toEqual([
      'unresolved: delivery_7_days',
      'unresolved: orders_7_days',
      'unresolved: popular_orders_day_of_week',
    ]);
    expect(outcomes).toHaveLength(13);
  });
});

describe("the compiled models of dbt's manifest", () => {
  const nodes: { name: string; resource_type: string; compiled_code: string }[] = Object.values(
    json('checks/dbt/build-pass/manifest.json').nodes,
  );
  const models = nodes.filter((node) => node.resource_type === 'model');

  it('resolve without any schema', () => {
    const open = models.flatMap(({ name, compiled_code: sql }) => {
      const output = outputOf(sql, 'postgres');
      return output.columns.names
        .filter((column) => output.column(column).status !== 'resolved')
        .map((column) => `${name}.${column}`);
    });
    expect([models.length, open]).toEqual([9, []]);
  });

  it('are traced through an inlined ephemeral model', () => {
    const [model] = models.filter((node) => node.compiled_code.includes('__dbt__cte__'));
    const ratio = outputOf(model.compiled_code, 'postgres').column('cet1_ratio');
    expect(inputsOf(ratio, ['value'])).toEqual(['corep_c0100.cet1_capital', 'stg_rwa_exposures.rwa']);
    expect(inputsOf(ratio, ['group'])).toEqual(['stg_rwa_exposures.exposure_class']);
  });
});
