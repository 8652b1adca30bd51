import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { minute } from '../../support/pipeline-events.js';
import { filledFiling, syntheticTable, writeCsvFiling, writeTaxonomy } from '../../support/synthetic-filing.js';
import { atMost, number, usage } from '../figures.js';
import { writeModuleRequest } from '../inputs/module-pipeline.js';
import { measure, mediansInTurn } from '../measure.js';
import { OURS, packageInto, packageOnce } from '../ours.js';

const CELLS_OF_A_TABLE = 100;
const SMALL = { cells: 1000, models: 10, checks: 0, openRows: 1 };
const TENFOLD = {
  cells: [{ cells: 1000 }, { cells: 10_000 }],
  models: [{ models: 10 }, { models: 100 }],
  checks: [{ checks: 200 }, { checks: 2000 }],
  'mart values': [{ openRows: 10 }, { openRows: 100 }],
};

/** Tests of the shared models' amounts, as dbt's manifest and results give them. */
function writeChecks(folder: string, checks: number, models: number): string[] {
  const metadata = (schema: string) => ({
    dbt_schema_version: `https://schemas.getdbt.com/dbt/${schema}.json`,
    invocation_id: 'bench',
    generated_at: minute(400),
  });
  const nodes = {};
  const results = [];
  for (let at = 0; at < models; at++)
    nodes[`model.bank.step_${at}`] = { database: 'db', schema: 'work', name: `step_${at}` };
  for (let at = 0; at < checks; at++) {
    const tested = `model.bank.step_${at % models}`;
    const test = {
      name: `amount_${at}`,
      attached_node: tested,
      column_name: 'amount',
      test_metadata: { name: 'not_null' },
    };
    nodes[`test.bank.amount_${at}`] = { ...test, depends_on: { nodes: [tested] } };
    results.push({ unique_id: `test.bank.amount_${at}`, status: 'pass', failures: 0 });
  }
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify({ metadata: metadata('manifest/v12'), nodes }));
  const report = { metadata: metadata('run-results/v6'), args: { which: 'test' }, results };
  writeFileSync(join(folder, 'run_results.json'), JSON.stringify(report));
  return ['manifest.json', 'run_results.json'];
}

async function wideSubmission(parent: string, sizes: Partial<typeof SMALL>) {
  const { cells, models, checks, openRows } = { ...SMALL, ...sizes };
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, 'growth-'));
  const shape = openRows > 1 ? { rows: 'open' as const, columns: CELLS_OF_A_TABLE } : { rows: CELLS_OF_A_TABLE };
  const tables = Array.from({ length: cells / CELLS_OF_A_TABLE }, (_, at) =>
    syntheticTable(`C_${10 + at}.00`, { ...shape, first: 1 + at * CELLS_OF_A_TABLE }),
  );
  const filing = filledFiling(tables, openRows);
  await writeCsvFiling(join(folder, 'filing.zip'), filing);
  writeTaxonomy(join(folder, 'taxonomy'), tables);
  const facts = tables.flatMap((table) => [...filing.facts(table)].map((fact) => ({ ...fact, cell: fact.cell.name })));
  const more = checks > 0 ? { validation: writeChecks(folder, checks, models) } : {};
  return writeModuleRequest(folder, 'wide', { facts, taxonomy: 'taxonomy', models, more });
}

export async function* growth(folder: string) {
  for (const [what, sizes] of Object.entries(TENFOLD)) {
    const inputs = [await wideSubmission(folder, sizes[0]), await wideSubmission(folder, sizes[1])];
    const [few, many] = await mediansInTurn(3, ...inputs.map((input) => () => packageOnce(input)));
    yield usage(`package, few ${what}`, few);
    yield usage(`package, ten times the ${what}`, many);
    yield atMost(`time for ten times the ${what}`, many.seconds / few.seconds, 11);
  }
  const deep = await wideSubmission(folder, { models: 100 });
  const { location } = await packageInto(join(deep.folder, 'archive'), deep);
  const question = ['impact', 'db.raw.exposures', '--column', 'amount', '--bundle', location, '--json'];
  const asked = await measure(folder, [...OURS, ...question]);
  assert.equal(JSON.parse(asked.stdout).bundles[0].cells.length, SMALL.cells);
  yield atMost(`impact --bundle, ${number(SMALL.cells)} cells over 100 models`, asked.peakMib, 300, 'MiB');
}
