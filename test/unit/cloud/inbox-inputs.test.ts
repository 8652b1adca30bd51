import { describe, expect, it } from 'vitest';
import { inboxInputs } from '../../../src/cloud/inbox-inputs.js';
import { memoryBuckets } from './fake-cloud.js';

const FOLDER = 'run (1)/[a]';

function inbox(before: string[]) {
  const memory = memoryBuckets();
  for (const name of before) memory.put('inbox', `${FOLDER}/${name}`, `first ${name}`);
  memory.put('shared', 'gx/a.json', 'shared');
  const inputs = inboxInputs(
    memory.put('inbox', `${FOLDER}/submission.json`, '{}'),
    ['inbox', 'shared'],
    memory.buckets,
  );
  const read = async (reference: string) =>
    Promise.all((await inputs.find(reference)).map(async (file) => `${file.name}: ${await file.read()}`));
  return { ...memory, inputs, read };
}

describe("a request's files in the inbox", () => {
  it.each([
    ['a.json', ['a.json']],
    ['gx', ['gx/b.json', 'gx/deep/c.csv']],
    ['gx/', ['gx/b.json', 'gx/deep/c.csv']],
    ['gx\\*.json', ['gx/b.json']],
    ['./gx/**/*.csv', ['gx/deep/c.csv']],
    ['d[1].json', ['d[1].json']],
    ['../[a]/a.json', ['a.json']],
    ['g', []],
  ])('are found for %s, in a folder whose own name looks like a glob', async (reference, names) => {
    const { read } = inbox(['a.json', 'd[1].json', 'gx/', 'gx/b.json', 'gx/.hidden', 'gx/deep/c.csv', 'gx2/e.json']);
    expect(await read(reference)).toEqual(names.map((name) => `${name}: first ${name}`));
  });

  it('leave out a hidden one, and say so', async () => {
    const { inputs } = inbox(['gx/a.json', 'gx/.b.json', 'gx/.DS_Store']);
    const skipped: string[] = [];
    expect(await inputs.find('gx', ({ name }) => skipped.push(name))).toHaveLength(1);
    expect(skipped).toEqual(['gx/.b.json']);
  });

  it('are read as they were when the request was uploaded, whatever was written or deleted since', async () => {
    const { read, put } = inbox(['filing.zip', 'gx/a.json', 'gx/b.json']);
    put('inbox', `${FOLDER}/filing.zip`, 'the next filing');
    put('inbox', `${FOLDER}/gx/a.json`);
    expect(await read('filing.zip')).toEqual(['filing.zip: first filing.zip']);
    expect(await read('gx')).toEqual(['gx/a.json: first gx/a.json', 'gx/b.json: first gx/b.json']);
  });

  it('include one from the same second as the request, and none that was deleted before it', async () => {
    const { put, clock, buckets } = memoryBuckets();
    put('inbox', 'gx/gone.json', '{}');
    put('inbox', 'gx/gone.json');
    put('inbox', 'gx/a.json', '{}');
    clock.step = 0;
    const found = await inboxInputs(put('inbox', 'submission.json', '{}'), ['inbox'], buckets).find('gx');
    expect(found.map(({ name }) => name)).toEqual(['gx/a.json']);
  });

  it('are named as late if they came after the request, unless their version is named', async () => {
    const { read, put } = inbox([]);
    const { versionId } = put('inbox', `${FOLDER}/late.csv`, 'late');
    await expect(read('late.csv')).rejects.toThrow('was written after the request. Upload the files first');
    await expect(read('*.csv')).rejects.toThrow('late.csv was written after the request');
    expect(await read(`late.csv?versionId=${versionId}`)).toEqual(['late.csv: late']);
  });

  it("never include an earlier request's receipt", async () => {
    expect(await inbox(['r/submission.json.v1.receipt.json']).read('r')).toEqual([]);
  });

  it('may lie in an allowed bucket, which counts as a source when it is down', async () => {
    const { read, down } = inbox([]);
    expect(await read('s3://shared/*/a.json')).toEqual(['gx/a.json: shared']);
    down.add('shared');
    await expect(read('s3://shared/gx')).rejects.toMatchObject({ code: 'SOURCE_UNAVAILABLE' });
  });

  it.each([
    ...['/data/a.csv', 'C:\\data\\a.csv', '\\\\host\\share', 'file:///data/a.csv', 'https://files.example/a.csv'],
    ...['s3://other/a.csv', 's3://inbox2/a.csv', 'S3://inbox/a.csv', 's3://*/a.csv', 's3://inbox@other/a.csv'],
  ])('cannot be %s', async (reference) => {
    await expect(inbox([]).read(reference)).rejects.toMatchObject({ code: 'REQUEST_INVALID' });
  });

  it('cannot be reached in another bucket by climbing', async () => {
    expect(await inbox([]).read('../../../shared/gx/a.json')).toEqual([]);
  });
});
