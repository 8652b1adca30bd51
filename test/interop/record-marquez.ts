// Records the real server's replies, to which the stand-in is held.
// Usage: MARQUEZ_JAR=marquez-api-0.50.0.jar npx tsx test/interop/record-marquez.ts
import { writeFileSync } from 'node:fs';
import { startMarquez } from './servers/marquez.js';
import { RECORDING, repliesOf, SAMPLE_EVENTS } from './servers/marquez-sample.js';
import { startPostgres } from './servers/postgres.js';

const postgres = await startPostgres();
const marquez = await startMarquez(postgres);
try {
  if (marquez.kind !== 'real') throw new Error('Only the real server is recorded. Set MARQUEZ_JAR.');
  await marquez.post(SAMPLE_EVENTS);
  const lines = (await repliesOf(marquez.url)).map((reply) => `${JSON.stringify(reply)}\n`);
  writeFileSync(RECORDING, lines.join(''));
} finally {
  await marquez.stop();
  await postgres.stop();
}
