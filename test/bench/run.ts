// `npm run bench [-- ROW…]`. It prints figures and their goals, and fails only if a run fails or drops work.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { type Figure, figureLine } from './figures.js';
import { archive } from './rows/archive.js';
import { arelle } from './rows/arelle.js';
import { compare } from './rows/compare.js';
import { facts } from './rows/facts.js';
import { floor } from './rows/floor.js';
import { growth } from './rows/growth.js';
import { help } from './rows/help.js';
import { impact } from './rows/impact.js';
import { largest } from './rows/largest.js';
import { models } from './rows/models.js';
import { module } from './rows/module.js';
import { recompute, rows as sourceRows } from './rows/recompute.js';
import { trace } from './rows/trace.js';
import { xbridge } from './rows/xbridge.js';

type Row = (folder: string) => AsyncIterable<Figure>;

const ROWS = new Map<string, Row>(
  Object.entries({
    arelle,
    xbridge,
    floor,
    facts,
    largest,
    models,
    module,
    growth,
    trace,
    impact,
    archive,
    compare,
    recompute,
    rows: sourceRows,
    help,
  }),
);

const names = process.argv.length > 2 ? process.argv.slice(2) : [...ROWS.keys()];
const rows = names.map((name) => {
  const row = ROWS.get(name);
  if (!row) throw new Error(`There is no row ${name}. Choose from ${[...ROWS.keys()].join(', ')}.`);
  return { name, row };
});

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
// Rows share their inputs, some of which take gigabytes.
const folder = mkdtempSync(join(tmpdir(), 'corep-evidence-bench-'));
process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
process.once('SIGINT', () => process.exit(130));
process.once('SIGTERM', () => process.exit(143));

console.log(`${cpus().length} x ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`);
for (const { name, row } of rows) {
  console.log(`\n${name} (load average ${loadavg()[0].toFixed(1)})`);
  for await (const figure of row(folder)) console.log(figureLine(figure));
}
