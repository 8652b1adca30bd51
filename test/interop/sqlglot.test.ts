import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { loadSqlParser } from '../../src/evidence/lineage/sql/parser.js';
import type { KnownColumns, SqlColumn, SqlParser } from '../../src/evidence/lineage/sql/statement.js';
import { pythonEnv } from './servers/python.js';
import { type GeneratedQuery, generateQueries, SCHEMA } from './sqlglot-queries.js';

/** sqlglot's inputs for each column: first as it gives them, then after each rule of `sqlglot-lineage.py`. */
type Stages = { rule: string | null; inputs: Record<string, string[]> }[];

const queries = generateQueries(20260331, 300);
let parse: SqlParser;
let answers: Stages[];

beforeAll(async () => {
  parse = await loadSqlParser();
  const python = join(await pythonEnv('sqlglot', ['sqlglot==30.41.0']), 'python');
  const input = JSON.stringify({ schema: SCHEMA, queries });
  const script = join(import.meta.dirname, 'sqlglot-lineage.py');
  answers = JSON.parse(execFileSync(python, [script], { input, encoding: 'utf8', maxBuffer: 1 << 28 }));
});

function ours(query: GeneratedQuery, known: (names: string[]) => KnownColumns): SqlColumn[] {
  const parsed = parse(query.sql, query.dialect);
  if (parsed.status !== 'parsed') throw new Error(`${parsed.reason}\n${query.sql}`);
  const output = parsed.statements[0].resolve(({ parts }) => known(SCHEMA[parts[2]]));
  return query.columns.map((name) => output.column(name));
}

const complete = (names: string[]) => ({ names, complete: true });

function valueInputs(column: SqlColumn): string[] | SqlColumn {
  if (column.status !== 'resolved') return column;
  const values = column.inputs.filter((input) => input.role === 'value' && input.column !== null);
  return [...new Set(values.map((input) => `${input.relation.parts[2]}.${input.column}`.toLowerCase()))].sort();
}

describe('value inputs beside sqlglot', () => {
  it('agree for every column of 300 distinct queries, once inputs that only select rows are taken out', () => {
    expect(new Set(queries.map(({ sql }) => sql)).size).toBe(300);
    queries.forEach((query, at) => {
      const theirs = query.columns.map((name) => answers[at].at(-1)?.inputs[name]);
      expect(ours(query, complete).map(valueInputs), query.sql).toEqual(theirs);
    });
  });

  it('differ as often as the documentation says, and by its rules alone', () => {
    const counts: Record<string, number> = { columns: 0, same: 0 };
    queries.forEach(({ columns }, at) => {
      for (const name of columns) {
        const found = answers[at].map(({ inputs }) => inputs[name].join());
        const rules = answers[at].filter((_, stage) => stage > 0 && found[stage] !== found[stage - 1]);
        for (const key of ['columns', ...(rules.length > 0 ? rules.map(({ rule }) => String(rule)) : ['same'])])
          counts[key] = (counts[key] ?? 0) + 1;
      }
    });
    expect(counts).toEqual({
      columns: 1391,
      same: 697,
      case_tests: 309,
      window_keys: 209,
      nullif_comparand: 179,
      compared_side: 163,
      aggregate_filter: 84,
      using_key: 25,
    });
  });

  it('lose nothing: each input that sqlglot gives is an input of ours in some role', () => {
    queries.forEach((query, at) => {
      ours(query, complete).forEach((column, position) => {
        const inputs = column.status === 'resolved' ? column.inputs : [];
        const all = inputs.map((input) => `${input.relation.parts[2]}.${input.column}`.toLowerCase());
        expect(all, query.sql).toEqual(expect.arrayContaining(answers[at][0].inputs[query.columns[position]]));
      });
    });
  });

  it.each([
    ['no schema', () => [], 594],
    ['every other column', (names: string[]) => names.filter((_, at) => at % 2 === 1), 718],
  ])('are the same or unresolved with %s', (_, some, expected) => {
    let resolved = 0;
    for (const query of queries) {
      const full = ours(query, complete);
      ours(query, (names) => ({ names: some(names), complete: false })).forEach((column, at) => {
        if (column.status === 'unresolved') return;
        resolved++;
        expect(valueInputs(column), query.sql).toEqual(valueInputs(full[at]));
      });
    }
    expect(resolved).toBe(expected);
  });
});
