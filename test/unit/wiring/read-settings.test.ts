import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../../src/base/package-files.js';
import { readSettings, type SettingFlags } from '../../../src/wiring/read-settings.js';
import { scratch } from '../../support/scratch.js';

function settingsOf(text: string | Buffer, env: Record<string, string> = {}, flags: SettingFlags = {}) {
  const folder = scratch({ 'settings.yaml': text, 'ca.pem': 'certificates' });
  const settings = readSettings({ config: join(folder, 'settings.yaml'), ...flags }, env);
  return Object.assign(settings, { folder });
}

describe('precedence', () => {
  it.each([
    ['archive: %', 'COREP_EVIDENCE_ARCHIVE', 'archive'],
    ['signing_key: %', 'COREP_EVIDENCE_SIGNING_KEY', 'signingKey'],
    ['trust: %', 'COREP_EVIDENCE_TRUST', 'trust'],
    ['timestamp_url: %', 'COREP_EVIDENCE_TIMESTAMP_URL', 'timestampUrl'],
    ['timestamp_roots: %', 'COREP_EVIDENCE_TIMESTAMP_ROOTS', 'timestampRoots'],
    ['marquez: {url: %}', 'MARQUEZ_URL', 'marquezUrl'],
    ['openmetadata: {url: %}', 'OPENMETADATA_URL', 'openmetadataUrl'],
  ])('for "%s" is flag, variable, key, and an empty variable is unset', async (line, variable, flag) => {
    const sources = async (env: Record<string, string>, flags: SettingFlags = {}) =>
      JSON.stringify(await settingsOf(line.replace('%', 'from-file'), env, flags)).match(/from-\w+/g);
    const typed = { [flag]: /trust|Roots/.test(flag) ? ['from-flag'] : 'from-flag' };
    expect(await sources({ [variable]: 'from-variable' }, typed)).toEqual(['from-flag']);
    expect(await sources({ [variable]: 'from-variable' })).toEqual(['from-variable']);
    expect(await sources({ [variable]: '' })).toEqual(['from-file']);
  });

  it('takes required evidence in the same order, and none as an empty list', async () => {
    const required = async (variable: string, requiredEvidence?: string) =>
      (
        await settingsOf(
          'required_evidence: [mapping]',
          { COREP_EVIDENCE_REQUIRED_EVIDENCE: variable },
          { requiredEvidence },
        )
      ).requiredEvidence;
    expect(await required('')).toEqual(['mapping']);
    expect(await required('lineage, receipt')).toEqual(['lineage', 'receipt']);
    expect(await required('lineage', 'none')).toEqual([]);
  });

  it("takes the named file, else the variable's, else the user's", async () => {
    const home = scratch({
      'corep-evidence/corep-evidence.yaml': 'archive: s3://user',
      'v.yaml': 'archive: s3://variable',
    });
    const env = { XDG_CONFIG_HOME: home, COREP_EVIDENCE_CONFIG: join(home, 'v.yaml') };
    expect((await settingsOf('archive: s3://named', env)).archive).toBe('s3://named');
    expect((await readSettings({}, env)).archive).toBe('s3://variable');
    expect((await readSettings({}, { XDG_CONFIG_HOME: home })).archive).toBe('s3://user');
  });

  it("keeps a server's other keys under a variable's address, and lets its token win", async () => {
    const text = 'marquez: {url: a, ca_file: ca.pem, retries: 0, timeout_seconds: 0.5, headers: {Authorization: old}}';
    expect((await settingsOf(text, { MARQUEZ_URL: 'b', MARQUEZ_API_KEY: 'new\n' })).marquez).toEqual({
      url: 'b',
      ca: 'certificates',
      retries: 0,
      timeoutSeconds: 0.5,
      headers: { authorization: 'Bearer new' },
    });
  });
});

describe('paths', () => {
  it('start at the file for its keys, while URLs, KMS ids and fingerprints stay', async () => {
    const fingerprint = '01'.repeat(32);
    const read = settingsOf(`archive: ../a\nsigning_key: kms:alias/k\ntrust: [k.pem, ${fingerprint}]`);
    expect(await read).toMatchObject({
      archive: join(read.folder, '../a'),
      signingKey: 'kms:alias/k',
      trust: [join(read.folder, 'k.pem'), fingerprint],
    });
  });

  it('stay as typed in flags and variables', async () => {
    const settings = await settingsOf('{}', { COREP_EVIDENCE_TRUST: 'a.pem, b.pem' }, { archive: 'here' });
    expect(settings).toMatchObject({ archive: 'here', trust: ['a.pem', 'b.pem'] });
  });

  it.each(['gs://bucket', 'S3://bucket', 'https://store/bucket'])('never turn %s into a folder', async (archive) => {
    expect((await settingsOf(`archive: ${archive}`)).archive).toBe(archive);
  });
});

describe('bad values', () => {
  it.each([
    ['archiv: a', 'unknown key "archiv"'],
    ['archive: a\narchive: b', 'line 2'],
    ['archive: [a, b]', 'archive must be string'],
    ['- archive', 'the top level must be object'],
    ['required_evidence: [linage]', 'must be one of'],
    ['marquez: {url: a, timeout_seconds: 0}', 'marquez.timeout_seconds'],
    ['marquez: {url: a, retries: many}', 'marquez.retries'],
    ['marquez: {url: a, ca_file: missing.pem}', 'missing.pem cannot be read'],
  ])('in %j are refused with their place', async (text, problem) => {
    await expect(settingsOf(text)).rejects.toMatchObject({
      code: 'SETTING_INVALID',
      message: expect.stringContaining(problem),
    });
  });

  it('include a named file that does not exist', async () => {
    await expect(readSettings({ config: 'no-such.yaml' }, {})).rejects.toThrow('no-such.yaml cannot be read');
  });

  it('include a list of required evidence that is only commas', async () => {
    await expect(settingsOf('{}', { COREP_EVIDENCE_REQUIRED_EVIDENCE: ' , ' })).rejects.toThrow('none');
  });
});

it('reads a file as Windows saves it', async () => {
  const text = Buffer.from('\ufeff# Settings\r\narchive: s3://é\r\n', 'utf16le');
  expect((await settingsOf(text)).archive).toBe('s3://é');
});

it('has every key and variable in its manual', () => {
  const read = (path: string) => readFileSync(packageFile(path), 'utf8');
  const { properties, $defs } = JSON.parse(read('schemas/settings.schema.json'));
  const variables = read('src/wiring/read-settings.ts').match(/(?<=env\.)[A-Z_]+/g) ?? [];
  const names = [...Object.keys(properties), ...Object.keys($defs.server.properties), ...variables];
  expect(names.filter((name) => !read('docs/settings.md').includes(name))).toEqual([]);
});
