import { describe, expect, it } from 'vitest';
import { receive } from '../../../src/cloud/deliveries.js';
import { jsonLog } from '../../../src/cloud/log.js';
import { serverTokens } from '../../../src/cloud/server-tokens.js';

const created = (key: string, eventName = 'ObjectCreated:Put') => ({
  Records: [{ eventName, s3: { bucket: { name: 'inbox' }, object: { key, versionId: 'v1' } } }],
});

async function deliver(bodies: unknown[], postponing = true) {
  const [seen, postponed, logged] = [[] as unknown[], [] as unknown[], [] as string[]];
  const Records = bodies.map((body, i) => ({
    ...{ eventSource: 'aws:sqs', messageId: `m${i}`, receiptHandle: `h${i}`, body: JSON.stringify(body) },
    attributes: { ApproximateReceiveCount: '2' },
  }));
  async function queued(object: { key: string }, attempt: number) {
    if (object.key === 'fails') throw new Error('down');
    seen.push({ ...object, attempt });
  }
  async function postpone(...args: unknown[]) {
    if (!postponing) throw new Error('no queue');
    postponed.push(args);
  }
  const ports = { postpone, retrySeconds: 60, log: (event: string) => void logged.push(event) };
  return { reply: await receive({ Records }, { queued, direct: async () => null }, ports), seen, postponed, logged };
}

describe('an event', () => {
  it('has its form-encoded key decoded once', async () => {
    const { seen } = await deliver([created('Q1+%2B+%C3%A9/100%2525/submission.json')]);
    expect(seen).toEqual([{ bucket: 'inbox', key: 'Q1 + é/100%25/submission.json', versionId: 'v1', attempt: 2 }]);
  });

  it("is passed over if it is S3's test or a deletion", async () => {
    const { reply, seen } = await deliver([{ Event: 's3:TestEvent' }, created('a', 'ObjectRemoved:Delete')]);
    expect([reply, seen]).toEqual([{ batchItemFailures: [] }, []]);
  });

  it('comes again after the pause if it failed or is unknown, and the rest of its batch does not', async () => {
    const { reply, postponed } = await deliver([created('fails'), created('good'), { other: 1 }]);
    expect(reply).toEqual({ batchItemFailures: [{ itemIdentifier: 'm0' }, { itemIdentifier: 'm2' }] });
    expect(postponed).toEqual([
      ['h0', 60],
      ['h2', 60],
    ]);
  });

  it('comes again even if the pause cannot be set', async () => {
    const { reply, logged } = await deliver([created('fails')], false);
    expect(reply).toEqual({ batchItemFailures: [{ itemIdentifier: 'm0' }] });
    expect(logged).toEqual(['delivery_failed', 'postponing_failed']);
  });

  it('is refused if it is neither a batch nor a direct invocation', async () => {
    await expect(deliver([])).rejects.toMatchObject({ code: 'USAGE' });
  });
});

it('logs a count as an embedded metric of its deployment', () => {
  const lines: string[] = [];
  jsonLog('corep', (text) => lines.push(text))('source_gap', {}, { SourceGaps: 2 });
  expect(JSON.parse(lines.join())).toMatchObject({
    ...{ deployment: 'corep', SourceGaps: 2 },
    _aws: {
      CloudWatchMetrics: [
        { Namespace: 'CorepEvidence', Dimensions: [['deployment']], Metrics: [{ Name: 'SourceGaps' }] },
      ],
    },
  });
});

it.each(['hunter2', '"hunter2"', '{"MARQUEZ_URL": "hunter2"}', '{"OM_JWT_TOKEN": ["hunter2"]}'])(
  'refuses the secret %s without quoting it',
  (secret) => {
    const refusal = { code: 'SETTING_INVALID', message: expect.not.stringContaining('hunter2'), cause: undefined };
    expect(() => serverTokens('tokens', secret)).toThrow(expect.objectContaining(refusal));
  },
);
