import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { sha256 } from '../../../src/base/hash.js';
import { parseQuery } from '../../../src/questions/trace/where.js';
import { letterBlocks } from '../../../src/views/letter/letter-blocks.js';
import { letterMarkdown } from '../../../src/views/letter/letter-markdown.js';
import { draftReply } from '../../../src/views/letter/reply.js';
import { FILE, INGEST } from '../../support/pipeline-events.js';
import { caseWith, packaged } from '../../support/requests.js';
import { unpacked } from '../../support/rezip.js';
import { scratch } from '../../support/scratch.js';
import { COUNT, EXPOSURE, entry, filed, martRun, OTHER, TOTAL } from './filings.js';

const LABEL = '<img src=x> [a](b) | *x* {{y}} \u0007\u202e';
const arelle = (code: string, text: string) => ({ code, level: 'error', refs: [], message: { text } });
const { bundle, gaps, findings } = await filed({
  mappings: [
    entry(TOTAL, 'total', { label: LABEL }),
    entry(EXPOSURE, 'total'),
    { cell: COUNT, source_table: 'mart.secret', source_column: 'secret_count' },
  ],
  runs: [INGEST, { ...martRun(), sql: martRun().sql?.replace('as n', 'as secret_count') }, FILE],
  request: {
    reason: `${OTHER} was wrong`,
    validation: ['arelle.json', 'secret-report.json'],
    mart_values: 'values.csv',
    adjustments: 'adjustments.csv',
    waivers: [{ check: 'secret_rule', reason: `${OTHER} is rounded`, by: 'finance' }],
  },
  files: {
    'arelle.json': JSON.stringify({
      log: [
        arelle('message:v1_m', `${OTHER} is 987654321`),
        { code: 'info', level: 'info', refs: [{ href: 'filing.zip' }], message: { text: 'validated in 1 secs' } },
      ],
    }),
    'values.csv': `table,column,value,cell\nmart.totals,total,5000,${TOTAL}\n`,
    'adjustments.csv': `cell,amount,reason\n${OTHER},4242,secret\n`,
  },
});
const letter = async (cells: string[], format: 'md' | 'html' = 'md', of = bundle) =>
  (
    await draftReply(
      of,
      cells.map((cell) => parseQuery(cell)),
      format,
    )
  ).toString();

async function docxXml(cells: string[]): Promise<string> {
  const bytes = await draftReply(
    bundle,
    cells.map((cell) => parseQuery(cell)),
    'docx',
  );
  return Buffer.concat(Object.values(await unpacked(join(scratch({ 'reply.docx': bytes }), 'reply.docx')))).toString();
}

describe('a reply', () => {
  it('answers in the order in which supervisors ask', async () => {
    const text = await letter([TOTAL]);
    expect(text.split('# Annex')[0].match(/(?<=^### ).*/gm)).toEqual([
      'The figure',
      'Method',
      'Source data',
      'Checks',
      'System and owners',
    ]);
    expect(text).toContain('We reported **EUR\u00a01,000** in template C 01.00, row\u00a00010, column\u00a00010');
    const [body, annex] = text.split('Dear Sir')[1].split('# Annex');
    expect(body).toContain('adds up the “amount”. It selects rows on the condition that the “kind” is “loan”.');
    // The made-up module has no official name, so it goes by its code.
    expect(body.replace(/our report corep_syn|LEI \w+/g, '')).not.toMatch(
      /`|corep_|db\.|[0-9a-f]{8}|\bmart\b|lineage|trace|bundle/,
    );
    expect(annex).toContain("`sum(amount)`<br>From db.raw.loans<br>Condition (where): `kind = 'loan'`");
    expect(text).not.toMatch(/compliant|enforced|undefined|null|\bfalse\b/i);
  });

  it('names its bundle, and gives the true hash of every member that it cites', async () => {
    const [body, annex] = (await letter([TOTAL, OTHER])).split('## The evidence cited');
    const rows = [...annex.matchAll(/^\| (\[\d+\]) \| (\S+)<br>`(\w+)`/gm)];
    expect([...new Set(body.match(/\[\d+\]/g))]).toEqual(rows.map(([, mark]) => mark));
    for (const [, , member, hash] of rows) expect(sha256(await bundle.read(member))).toBe(hash);
    expect(annex).toContain(bundle.id);
  });

  it('holds nothing of other cells in any format, though the gaps and findings name them', async () => {
    const others = /r0020|r0030|C 28|987,?654,?321|4,?242|secret/;
    expect(JSON.stringify([gaps, findings]).match(new RegExp(others, 'g'))?.length).toBeGreaterThan(5);
    const withoutHashes = (text: string) => text.replace(/[0-9a-f]{64}/g, '');
    for (const text of [await letter([TOTAL]), await letter([TOTAL], 'html'), await docxXml([TOTAL])])
      expect(withoutHashes(text)).not.toMatch(others);
  });

  it('holds no other row of an open table, and a figure that was asked for twice once', async () => {
    const text = await letter([`${EXPOSURE} --where qINC=CP2`, 'dp100 --where qINC=CP2']);
    expect(text.match(/We reported .*?\[/g)).toEqual([expect.stringContaining('qINC: CP2')]);
    expect(text).not.toContain('CP1');
  });

  it('keeps what is missing or adverse in the letter, and what to do about it on the cover page', async () => {
    const [cover, body] = (await letter([TOTAL, OTHER])).split('**[Letterhead]**');
    for (const point of ['DO NOT SEND', 'No glossary was supplied.', 'stands for no file', 'no later version exists'])
      expect([cover.includes(point), body.includes(point)], point).toEqual([true, false]);
    expect(cover).toContain('**C 01.00, row\u00a00030, column\u00a00010:** The cell is not linked');
    expect(cover).toContain(`It has ${body.match(/\*\*\[/g).length + 1} highlighted placeholders`);
    expect(body).toMatch(/more than the stated accuracy allows\.\[\d\] \*\*\[Explain the difference/);
    expect(body).toContain('The record shows no step of the calculation. **[Describe it.]**');
    expect(body).toContain('The record names no sign-off.');
    expect(body).not.toMatch(/passed our|All passed/);
  });

  it.each(['md', 'html', 'docx'] as const)('can be had without its cover page as %s', async (format) => {
    const textOf = async (cover: boolean) => {
      const bytes = await draftReply(bundle, [parseQuery(TOTAL)], format, undefined, { cover });
      if (format !== 'docx') return String(bytes).replace(/<style>.*<\/style>/s, '');
      return String(Buffer.concat(Object.values(await unpacked(join(scratch({ 'a.docx': bytes }), 'a.docx')))));
    };
    expect(await textOf(true)).toMatch(/INTERNAL.*Points to settle.*Dear Sir/s);
    expect(await textOf(false)).not.toMatch(/INTERNAL|Points to settle/);
  });

  it('says where a trace stops short, and does not invent a date of submission', async () => {
    const plain = await packaged(caseWith('plain-xbrl', { submitted_at: undefined }));
    const text = await letter(['c0020'], 'md', plain.bundle);
    expect(text).toContain('**[Date of submission: it was not recorded]**');
    expect(text).toContain('Only the tables read are recorded');
    expect(text).toContain('The recorded steps do not reach the source data column by column.');
  });

  it("keeps users' text as text", async () => {
    expect(await letter([TOTAL, OTHER])).toContain('| \\<img src=x\\> [a\\](b) \\| \\*x\\* {{y}} \ufffd[U+202E] |');
    expect(await letter([TOTAL], 'html')).not.toContain('<img');
    expect(await docxXml([TOTAL])).toContain('&lt;img src=x&gt; [a](b) | *x* {{y}} \ufffd[U+202E]');
  });

  it('keeps the lines, bars and backticks of SQL in a Markdown table', () => {
    const table = '<table><tr><th width="100%">SQL</th></tr><tr><td><code>`a` || b -- c\n+ 1</code></td></tr></table>';
    expect(letterMarkdown(letterBlocks(table))).toContain('| `` `a` \\|\\| b -- c ``<br>`+ 1` |');
  });

  it.each([
    [[], 'USAGE'],
    [[TOTAL, 'C 99.00 r0010 c0010'], 'CELL_NOT_FILED'],
    [[EXPOSURE], 'QUERY_AMBIGUOUS'],
  ])('drafts nothing for %j', async (cells, code) => {
    await expect(letter(cells)).rejects.toMatchObject({ code });
  });
});
