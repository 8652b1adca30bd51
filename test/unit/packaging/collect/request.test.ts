import { describe, expect, it } from 'vitest';
import { parseRequest, readRequest } from '../../../../src/packaging/collect/read-request.js';

const BASE = 'submission_id: 2026.10\nfiling: f.zip\n';
const valuesOf = (text: string) => parseRequest('request.yaml', Buffer.from(text)).values;

describe('a request', () => {
  it.each([
    ['YAML', BASE],
    ['YAML with an empty key', `${BASE}mapping:\n`],
    ['YAML in a Markdown fence', `\`\`\`yaml\r\n${BASE}\`\`\``],
    ['YAML with a no-break space', BASE.replace(': ', ':\u00a0')],
    ['JSON with tabs, a comment and a last comma', '{\n\t// Q1\n\t"submission_id": 2026.10,\n\t"filing": "f.zip",\n}'],
  ])('keeps its values as text when it is %s', (_, text) => {
    expect(valuesOf(text)).toEqual({ submission_id: '2026.10', filing: 'f.zip' });
  });

  it('keeps a network path that begins like a comment', () => {
    expect(valuesOf(`${BASE}mapping:\n  //server/m.yaml\n`).mapping).toBe('//server/m.yaml');
  });

  it.each([
    ['\n', /request.yaml is empty/],
    ['# nothing yet\n', /request.yaml is empty/],
    [`${BASE}]]`, /line 3, column 1: /],
    [`]${BASE}`, /line 1, column 1: /],
    ['filing: f.zip', /lacks "submission_id"/],
    [`${BASE}maping: m`, /unknown key "maping" \(known keys: .*mapping/],
    [`${BASE}__proto__: {a: b}`, /unknown key "__proto__"/],
    [`${BASE}filing: g.zip`, /line 3, column 1: "filing" is given twice/],
    [`${BASE}lineage:\n\trun_id: a`, /line 4, column 1: Tabs/],
    [`${BASE}reference_date: 31.03.2026`, /"31.03.2026" is not a date. Write it like 2026-03-31/],
    [`${BASE}submitted_at: 05/11/2026`, /is not a time/],
    [`${BASE}supplements: 2026.10`, /a submission_id of its own/],
    ['{"submission_id": "a ", "filing": "f"}', /begins or ends with a space/],
    [`${BASE}reason: ${'['.repeat(250)}${']'.repeat(250)}`, /200 levels/],
    [`${BASE}reason: &a [*a]`, /200 levels/],
  ])('is refused, with the cause, in case %#', (text, message) => {
    expect(() => valuesOf(text)).toThrow(message);
  });

  it('is refused at the limit of nesting, without reading on', () => {
    expect(() => valuesOf('['.repeat(4_000_000))).toThrow(/200 levels/);
  });

  it('is not read past its size', async () => {
    const unread = () => Promise.reject(new Error('read'));
    const file = { name: 'r.yaml', location: 'r.yaml', size: 2 ** 22 + 1, read: unread, copyTo: unread };
    await expect(readRequest('r.yaml', [file])).rejects.toThrow(/4 MiB for a request/);
  });
});
