import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { schemaProblems } from '../../src/format/schemas.js';
import { freePort } from '../interop/servers/processes.js';
import { cli } from '../support/cli.js';
import { CET1, caseWith, codes, key, packaged } from '../support/requests.js';
import { entriesOf, rawZip, unpacked } from '../support/rezip.js';
import { scratch } from '../support/scratch.js';

const SERIES = 'DUMMYLEI123456789012.CON/corep_of/2026-03-31';

describe('the own-funds case', () => {
  const [archive, home, temporary] = [scratch(), scratch(), scratch()];
  const env = { XDG_CONFIG_HOME: home, TMPDIR: temporary };
  const publicKey = join(home, 'corep-evidence/signing-key.pub.pem');
  const request = caseWith('own-funds');
  let first: Awaited<ReturnType<typeof cli>>;
  beforeAll(async () => {
    first = await cli(['package', request, '--archive', archive, '--json'], { env });
  });

  it('is sealed as partial, with a key that is made for the user and named', () => {
    expect(first.exit).toBe(0);
    expect(schemaProblems('package-result', first.json)).toEqual([]);
    expect(first.json).toMatchObject({
      facts: 4,
      entity: 'DUMMYLEI123456789012.CON',
      module: 'corep_of',
      reference_date: '2026-03-31',
      version: 1,
      kind: 'submission',
      created: true,
      status: 'partial',
    });
    expect(codes(first.json.gaps)).toEqual([
      'EVIDENCE_NOT_SUPPLIED validation',
      'EVIDENCE_NOT_SUPPLIED glossary',
      'CELLS_UNMAPPED C 01.00 r0750 c0010',
    ]);
    expect(codes(first.json.findings)).toEqual([
      'TABLE_REBUILT corep.staging.stg_capital_instruments',
      'MART_MISMATCH C 01.00 r0530 c0010',
    ]);
    expect(first.stderr).toContain(publicKey);
    expect(statSync(join(home, 'corep-evidence/signing-key.pem')).mode & 0o077).toBe(0);
    expect(readdirSync(temporary)).toEqual([]);
  });

  it('answers for a cell from the archive', async () => {
    const { json } = await cli(['trace', SERIES, CET1, '--archive', archive, '--json']);
    expect(json.bundle).toMatchObject({ bundle_id: first.json.bundle_id, current: true, later_versions: [] });
    expect(json.answer).toMatchObject({
      xbrl_fact: { value: '4250000000', decimals: '-4', location: { file: 'reports/c_01.00.csv', line: 3 } },
      mart_source: { value: '4250001234.56', reconciliation: 'within_precision' },
      lineage_status: 'traced',
      sources: [
        { table: 'source/capital_instruments.csv', column: 'amount', role: 'value' },
        { table: 'source/capital_instruments.csv', column: 'tier', role: 'condition' },
      ],
    });
    expect(JSON.stringify(json.answer)).not.toContain('corep.raw.other');
  });

  it('prints a tree from the cell down to its source', async () => {
    const { stdout } = await cli(['trace', first.json.location, 'c01.00', 'r530', 'c10']);
    expect(stdout).toContain('Validation of the filing: Not supplied');
    expect(stdout).toMatch(/Filed: 500,000,000 EUR\nIn the mart: Mismatch\n {2}510,000,000 EUR\n/s);
    expect(stdout).toMatch(/\n {9,}└─ source\/capital_instruments.csv: amount {2}\[source file\]/);
  });

  it('lists its facts one object a line', async () => {
    const { stdout } = await cli(['facts', first.json.bundle_id, '--archive', archive, '--json']);
    const facts = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(facts).toHaveLength(4);
    expect(facts[1]).toMatchObject({
      value: '4250000000',
      cells: [CET1],
      keys: {},
      datapoint: 'dp33411',
      concept: 'eba_met:qABJ',
      unit: 'EUR',
      decimals: '-4',
    });
  });

  it('gives one bundle for the same request, and exit 2 for other files under its id', async () => {
    const again = await cli(['package', request, '--archive', archive, '--json', '--strict'], { env });
    expect(again).toMatchObject({ exit: 1, json: { ...first.json, created: false } });
    const other = await cli(['package', caseWith('own-funds', { reason: 'Audited' }), '--archive', archive, '--json'], {
      env,
    });
    expect(other).toMatchObject({ exit: 2, json: { error: { code: 'SUBMISSION_ID_REUSED' } } });
    const { json } = await cli(['list', '--archive', archive, '--json']);
    expect(json.bundles).toMatchObject([{ bundle_id: first.json.bundle_id, version: 1, current: true }]);
  });

  it('is downloaded, and verified with exit 0, 4 or 1', async () => {
    const { json } = await cli(['download', `${SERIES}@1`, '--archive', archive, '--output', scratch(), '--json']);
    expect(readFileSync(json.path).equals(readFileSync(first.json.location))).toBe(true);
    const results = await Promise.all(
      [['--trust', publicKey], [], ['--trust', key.publicPath]].map((trust) =>
        cli(['verify', json.path, ...trust, '--json']),
      ),
    );
    expect(results.map(({ exit, json: { intact, signer } }) => [exit, intact, signer.status])).toEqual([
      [0, true, 'trusted'],
      [4, true, 'unconfirmed'],
      [1, true, 'untrusted'],
    ]);
  });

  it('names an altered file, and gives no answer from it', async () => {
    const files = await unpacked(first.json.location);
    const part = 'data/facts/part-0001.json';
    const altered = { ...files, [part]: files[part].toString().replace('4250000000', '4350000000') };
    const path = join(scratch({ 'altered.zip': rawZip(entriesOf(altered)) }), 'altered.zip');
    const [verified, traced] = await Promise.all([
      cli(['verify', path, '--trust', publicKey]),
      cli(['trace', path, CET1]),
    ]);
    expect(verified).toMatchObject({ exit: 1, stdout: expect.stringContaining(`FILE_CHANGED  ${part}`) });
    expect(traced).toMatchObject({ exit: 1, stdout: '', stderr: expect.stringContaining(`${part} was changed`) });
  });

  it('passes an audit until its last version is removed behind a checkpoint', async () => {
    const copy = scratch({ [`${SERIES}/v000001.zip`]: readFileSync(first.json.location) });
    const { json } = await cli(['checkpoint', '--archive', copy, '--output', scratch(), '--json'], { env });
    const audit = (of: string) =>
      cli(['audit', '--archive', of, '--trust', publicKey, '--checkpoint', json.checkpoints[0].path]);
    const [whole, emptied] = await Promise.all([audit(copy), audit(scratch())]);
    expect([whole.exit, emptied.exit]).toEqual([0, 1]);
    expect(emptied.stdout).toContain(SERIES);
  });
});

it('traces the plain-xbrl case as far as its events go, and hints at the scale', async () => {
  const result = await packaged(caseWith('plain-xbrl'));
  const { answer, gaps } = await result.trace('c0020');
  expect((await result.trace('eba_met:c0020')).answer).toEqual(answer);
  expect([...new Set(answer.lineage_chain.map(({ layer, basis }) => `${layer} ${basis}`))]).toEqual([
    'mart emitted',
    'intermediate emitted',
    'staging emitted',
    'raw table_level',
  ]);
  expect(answer).toMatchObject({
    lineage_status: 'partial',
    mart_source: { reconciliation: 'mismatch', hint: expect.stringContaining('1,000 times too small') },
  });
  expect(gaps).toContainEqual(
    expect.objectContaining({ code: 'COLUMNS_UNKNOWN', remedy: expect.stringContaining('columnLineage') }),
  );
});

it('seals the filing as partial while Marquez is down', async () => {
  const env = { MARQUEZ_URL: `http://127.0.0.1:${await freePort()}` };
  const request = caseWith('own-funds', { lineage: { run_id: 'any' } });
  const { exit, json } = await cli(['package', request, '--archive', scratch(), '--signing-key', key.path, '--json'], {
    env,
  });
  expect([exit, json.status, json.created]).toEqual([0, 'partial', true]);
  expect(json.gaps[0]).toMatchObject({ code: 'SOURCE_UNAVAILABLE', message: expect.stringContaining(env.MARQUEZ_URL) });
});

it('stores nothing for an unreadable filing, and names the place', async () => {
  const archive = join(scratch(), 'archive');
  const request = caseWith(
    'plain-xbrl',
    { filing: 'cut.xbrl' },
    { 'cut.xbrl': '<?xml version="1.0"?>\n<xbrl xmlns="http://www.xbrl.org/2003/instance">\n<context' },
  );
  const { exit, stderr } = await cli(['package', request, '--archive', archive, '--signing-key', key.path]);
  expect([exit, existsSync(archive)]).toEqual([2, false]);
  expect(stderr).toMatch(/^cut.xbrl, line 3/);
});

it('checks a request without a key or an archive, and keeps control characters off the terminal', async () => {
  const cwd = scratch();
  const { exit, stdout } = await cli(['check', caseWith('own-funds', { glossary: '\u001b[2Jgone.csv' }), '--strict'], {
    cwd,
  });
  expect([exit, readdirSync(cwd)]).toEqual([1, []]);
  expect(stdout).toContain('Cells mapped: 3 (75%). Traced to their origins: 3 (75%).');
  expect(stdout).toContain('\ufffd[2Jgone.csv');
});

it.each([
  [['package'], 2, 'USAGE'],
  [['list', '--archive', 'mistyped'], 2, 'USAGE'],
  [['list', '--archive', '.', '--date', '31.03.2026'], 2, 'USAGE'],
  [['verify', 'nothing.zip'], 2, 'BUNDLE_NOT_FOUND'],
  [
    ['package', caseWith('plain-xbrl'), '--archive', join(key.path, 'below-a-file'), '--signing-key', key.path],
    3,
    'STORAGE_UNAVAILABLE',
  ],
])('fails as JSON too: %j', async (args, exit, code) => {
  expect(await cli([...args, '--json'])).toMatchObject({ exit, json: { error: { code } } });
});
