import { minute, run, WAREHOUSE } from '../../support/pipeline-events.js';
import { Dice } from './dice.js';
import { LONG_COLUMNS } from './long-marts.js';
import { isLong, MART, type Pipeline, type PipelineRun } from './pipelines.js';
import { columnsOf } from './sources.js';

const TABLE = String.raw`(?:raw|stg|core|mart)\.\w+`;
const WRITTEN = new RegExp(
  `^(?:create table|create (?:or replace )?view|insert into|update|merge into|delete from|truncate) (${TABLE})`,
);
const RENAMED = /^alter table (\w+)\.(\w+) rename to (\w+)/;
const READ = new RegExp(`(?<!^delete )(?:from|join|using) (${TABLE})`, 'g');

/** The ways in which a second tool names the same table. */
const SPELLINGS = {
  same: (table: string) => ({ namespace: WAREHOUSE, name: `corep.${table}` }),
  scheme: (table: string) => ({ namespace: WAREHOUSE.replace('postgres', 'postgresql'), name: `corep.${table}` }),
  capitals: (table: string) => ({ namespace: WAREHOUSE, name: `corep.${table}`.toUpperCase() }),
  'no database': (table: string) => ({ namespace: WAREHOUSE, name: table }),
  'host alias': (table: string) => ({ namespace: 'postgres://warehouse.bank.example:5432', name: `corep.${table}` }),
};

/** What an emitter that parses the SQL lists. Temporary tables and the passing names of a swap are left out. */
function tablesOf({ statements }: PipelineRun): { reads: string[]; writes: string[] } {
  const reads = new Set<string>();
  const writes = new Set<string>();
  for (const statement of statements) {
    for (const [, table] of statement.matchAll(READ)) reads.add(table);
    const [, target] = WRITTEN.exec(statement) ?? [];
    if (target) writes.add(target);
    const [, schema, from, to] = RENAMED.exec(statement) ?? [];
    if (!schema) continue;
    if (!writes.delete(`${schema}.${from}`)) reads.add(`${schema}.${from}`);
    writes.add(`${schema}.${to}`);
  }
  return { reads: [...reads], writes: [...writes] };
}

function schemaOf(table: string, pipeline: Pipeline) {
  const ofMart = isLong(pipeline) ? LONG_COLUMNS : ['day', MART.column];
  const fields = table.startsWith('mart.') ? ofMart.map((name) => ({ name })) : columnsOf(table);
  return {
    schema: { _producer: 'https://example.org/pipeline', _schemaURL: 'https://example.org/facet.json', fields },
  };
}

/** How the pipeline's tools report it: with or without the tables' columns, and in one spelling or two. */
export function emitterOf({ seed }: Pipeline) {
  const dice = new Dice(`emitter ${seed}`);
  return {
    schemas: dice.percent(75),
    spelling: dice.weighted({ same: 21, scheme: 3, capitals: 3, 'no database': 2, 'host alias': 1 }),
  };
}

/** The OpenLineage events of a pipeline, ending with those of the run `file`, which makes the filing from the mart. */
export function eventsOf(pipeline: Pipeline) {
  const { schemas, spelling } = emitterOf(pipeline);
  const dice = new Dice(`events ${pipeline.seed}`);
  const events = pipeline.runs.flatMap((step, index) => {
    const spell = SPELLINGS[dice.percent(40) ? spelling : 'same'];
    const dataset = (table: string) => ({ ...spell(table), facets: schemas ? schemaOf(table, pipeline) : {} });
    const { reads, writes } = tablesOf(step);
    const wrapped = step.statements.length > 1 && dice.percent(25);
    const query = (wrapped ? ['begin', ...step.statements, 'commit'] : step.statements).join(';\n');
    const jobFacets = { sql: { query, dialect: 'postgres' } };
    return run({ name: `run-${index}`, at: index + 1, end: step.failed ? 'FAIL' : 'COMPLETE', jobFacets }).map(
      (event) => ({
        ...event,
        job: { ...event.job, name: step.job },
        inputs: reads.map(dataset),
        outputs: writes.map(dataset),
      }),
    );
  });
  return [...events, ...run({ name: 'file', at: 40, reads: [`corep.${MART.table}`], writes: 'out/filing.zip' })];
}

export const SUBMITTED_AT = minute(50);
