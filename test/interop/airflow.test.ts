import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { cli, MAIN, ROOT } from '../support/cli.js';
import { lockedBucket } from '../support/locked-bucket.js';
import { scratch } from '../support/scratch.js';
import { KEY } from '../support/sealing.js';
import { type Minio, startMinio } from './servers/minio.js';
import { run } from './servers/processes.js';
import { pythonEnv } from './servers/python.js';

const AIRFLOW = [
  'apache-airflow-core==3.3.2',
  'apache-airflow-providers-openlineage==2.20.3',
  'apache-airflow-providers-standard==1.22.1',
  'openlineage-python==1.56.0',
];
const DAGS = join(ROOT, 'examples/airflow');

// The real command line, whose first success is reported as "try again". After the real upload, packaging what is in
// the inbox is a stand-in for the functions and for waiting on them.
const COMMAND = `#!/bin/sh
real() { "${process.execPath}" "${MAIN}" "$@"; }
echo "$*" >> "$HOME/calls"
if [ "$1" = submit ]; then
  uploaded=$(real submit "$2" "$3" "$4" | cut -d' ' -f2)
  real package "$uploaded" --archive "$HOME/archive" --json
else
  real "$@" || exit
  [ "$(wc -l < "$HOME/calls")" -gt 1 ] || exit 3
fi
`;

const work = scratch({ 'bin/corep-evidence': COMMAND });
const linesOf = (name: string) => readFileSync(join(work, name), 'utf8').trim().split('\n');
const callsOf = (command: string) => linesOf('calls').filter((call) => call.startsWith(command));
const requestOf = (command: string) => JSON.parse(readFileSync(callsOf(command)[0]?.split(' ')[1] ?? '', 'utf8'));
const runsOf = (job: string, eventType: string) =>
  linesOf('airflow-events.jsonl')
    .map((line) => JSON.parse(line))
    .filter((event) => event.job.name === job && event.eventType === eventType)
    .map((event) => event.run.runId);

let minio: Minio;
let env: Record<string, string>;

beforeAll(async () => {
  const bin = await pythonEnv('airflow', AIRFLOW);
  minio = await startMinio();
  env = { ...minio.env, COREP_EVIDENCE_ARCHIVE: `s3://${(await lockedBucket(minio.env)).bucket}` };
  chmodSync(join(work, 'bin/corep-evidence'), 0o755);
  const transport = { type: 'file', log_file_path: join(work, 'airflow-events.jsonl'), append: true };
  await run(join(bin, 'python'), [join(import.meta.dirname, 'airflow-run.py')], {
    cwd: work,
    env: {
      ...env,
      PATH: [join(work, 'bin'), bin, process.env.PATH].join(delimiter),
      HOME: work,
      PYTHONPATH: DAGS,
      COREP_WORK_FOLDER: work,
      COREP_EVIDENCE_SIGNING_KEY: KEY.path,
      AIRFLOW_VAR_COREP_INBOX: `s3://${(await lockedBucket(minio.env)).bucket}`,
      AIRFLOW__CORE__DAGS_FOLDER: DAGS,
      AIRFLOW__CORE__LOAD_EXAMPLES: 'false',
      AIRFLOW__CORE__DEFAULT_TASK_RETRY_DELAY: '0',
      AIRFLOW__OPENLINEAGE__TRANSPORT: JSON.stringify(transport),
      OTEL_SDK_DISABLED: 'true',
      DO_NOT_TRACK: '1',
    },
  });
});
afterAll(() => minio?.stop());

it.each(['package', 'submit'])('gives %s the run id that Airflow emitted for the try that wrote the filing', (form) => {
  const job = `own_funds_${form}.write_filing`;
  expect(new Set(runsOf(job, 'START')).size).toBe(2);
  expect([requestOf(form).lineage.run_id]).toEqual(runsOf(job, 'COMPLETE'));
});

const SERIES = 'DUMMYLEI123456789012.CON/corep_of/2026-03-31';
// The recorded Arelle log is older than the run that wrote this copy of the filing, so it does not count.
const GAPS = ['VALIDATION_OTHER_RUN', 'FILING_NOT_VALIDATED'];

async function gapsIn(archive: string) {
  const { json } = await cli(['trace', SERIES, 'C 01.00 r0020 c0010', '--archive', archive, '--json'], { env });
  return json.gaps.map(({ code }) => code);
}

it('seals one bundle in a locked bucket, although the task ran twice and the events grew', async () => {
  expect(callsOf('package')).toHaveLength(2);
  const { json } = await cli(['list', '--json'], { env });
  expect(json.bundles).toMatchObject([{ version: 1 }]);
  expect(await gapsIn(env.COREP_EVIDENCE_ARCHIVE)).toEqual(GAPS);
});

it("traces a cell from Airflow's run to its origins", async () => {
  const { json, stdout } = await cli(['trace', SERIES, 'C 01.00 r0020 c0010', '--json'], { env });
  expect(json.answer.lineage_status).toBe('traced');
  expect(stdout).toContain(requestOf('package').lineage.run_id);
});

it('declares every mart that the mapping names, so that no cell is left untraced', async () => {
  const { json } = await cli(['check', callsOf('package')[0]?.split(' ')[1] ?? '', '--json'], { env });
  expect(json.coverage).toMatchObject({ cells: 169, cells_traced: 169 });
});

it("uploads all the evidence to the inbox that Airflow's variable names, and asks to wait", async () => {
  expect(callsOf('submit')).toEqual([expect.stringMatching(/request\.json --inbox s3:\S+ --wait --json$/)]);
  const { json } = await cli(['list', '--archive', join(work, 'archive'), '--json']);
  expect(json.bundles).toMatchObject([{ version: 1 }]);
  expect(await gapsIn(join(work, 'archive'))).toEqual(GAPS);
});
