import { run, type TestRun } from '../../support/pipeline-events.js';
import { filledFiling, syntheticTable } from '../../support/synthetic-filing.js';
import { SUBMITTED_MINUTE } from './submission.js';

const LAYERS = 5;
const UNRELATED_RUNS = 25_000;
const WEEK_MINUTES = 7 * 24 * 60;
const RATES = 'db.raw.rates';
const LEDGER = 'db.raw.ledger';

function load(table: string, columns: string[], at: number): TestRun {
  const file = `landing/${table}.csv`;
  const copied = Object.fromEntries(columns.map((column) => [column, [`${file} ${column}`]]));
  return { name: table, at, reads: [file], writes: table, columns: copied };
}

/** Two models of the layer below, each of which has another reader, and the rates, which every model reads. */
function model(position: number, width: number): TestRun {
  const [layer, at] = [Math.floor(position / width), position % width];
  const below = (step: number) => (layer === 0 ? LEDGER : `db.l${layer - 1}.m${(at + step) % width}`);
  const [left, right] = [below(0), below(2 ** layer)];
  return {
    name: `model-${position}`,
    at: [10 + position / 20, 10 + (position + 0.8) / 20],
    reads: [...new Set([left, right, RATES])],
    writes: `db.l${layer}.m${at}`,
    // There is SQL and no column lineage.
    sql: `create table db.l${layer}.m${at} as
      select a.id, a.currency, (a.amount + b.amount) * r.rate as amount from ${left} a
      join ${right} b on b.id = a.id join ${RATES} r on r.currency = a.currency where a.amount > ${at}`,
  };
}

function unrelated(position: number): TestRun {
  const [source, at] = [`db.hr.source${position % 500}`, SUBMITTED_MINUTE - (position * WEEK_MINUTES) / UNRELATED_RUNS];
  const sql = `select id, sum(hours) as hours from ${source} group by id`;
  return { name: `other-${position}`, at, reads: [source], writes: `db.hr.total${position % 500}`, sql };
}

/** Five layers of models, each of the last feeding one cell, amid a week of 50,000 unrelated events. */
export function manyModels(models: number) {
  const width = models / LAYERS;
  const table = syntheticTable('C_01.00', { rows: width });
  const marts = table.cells.map((_, at) => `db.l${LAYERS - 1}.m${at}`);
  const runs = [
    load(LEDGER, ['id', 'currency', 'amount'], 1),
    load(RATES, ['currency', 'rate'], 2),
    ...Array.from({ length: models }, (_, position) => model(position, width)),
    { name: 'file', at: 120, reads: marts, writes: 'out/filing.zip' },
    ...Array.from({ length: UNRELATED_RUNS }, (_, position) => unrelated(position)),
  ];
  return {
    filing: filledFiling([table]),
    facts: width,
    mappings: table.cells.map(({ name }, at) => ({ cell: name, source_table: marts[at], source_column: 'amount' })),
    events: runs.flatMap(run).sort((a, b) => Date.parse(a.eventTime) - Date.parse(b.eventTime)),
  };
}
