import { describe, expect, it } from 'vitest';
import { Comparisons } from '../../../src/http/answers/comparisons.js';
import { scratch } from '../../support/scratch.js';
import { DATE, ENTITY } from '../../support/synthetic-filing.js';
import { COUNT, EXPOSURE, filed, ROWS, type Row, TOTAL } from '../questions/filings.js';
import { address, ORIGIN, provider, served } from './served.js';

const SERIES = `${ENTITY}/corep_syn/${DATE}`;
const archive = scratch();
const withTotal = (total: string, more: Row[] = []): Row[] => [[TOTAL, total], ...ROWS.slice(1), ...more];
const sent = (submission_id: string, day: string, rows: Row[], request = {}, files = {}) =>
  filed({
    archive,
    format: 'xml',
    rows,
    files,
    request: { submission_id, submitted_at: `2026-05-${day}T09:00:00Z`, ...request },
  });

// The correction is archived before the original, and the original is supplemented before a second correction.
const MANY = Array.from({ length: 300 }, (_, at): Row => [EXPOSURE, String(9000 + at), `NEW${at}`]);
await sent('correction', '12', withTotal('2000'));
const original = await sent('original', '11', withTotal('1000'));
await sent(
  'late',
  '11',
  withTotal('1000'),
  { supplements: 'original', attachments: 'Протокол.txt' },
  { 'Протокол.txt': 'x' },
);
await sent('second', '13', withTotal('1500', MANY));

const { ask, send } = served(archive);
const html = async (path: string, query = {}) => (await ask('reporting', path, query)).text;
const unescaped = (text: string) => text.replaceAll('&#x3D;', '=').replaceAll('&amp;', '&');
const words = (page: string) =>
  page
    .replace(/<style>.*<\/style>/s, '')
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ');

/** A person at a browser, which keeps the cookie that it is given. */
async function browser() {
  const headers = { authorization: `Bearer ${await provider.token('reporting')}`, origin: ORIGIN, cookie: '' };
  return {
    headers,
    open: async (url: string) => (await send(url, headers)).text(),
    async press(url: string) {
      const reply = await send(url, headers, 'POST');
      headers.cookie = reply.headers.get('set-cookie')?.split(';')[0] ?? headers.cookie;
      return reply;
    },
  };
}

const hrefOf = (page: string, text: string) => unescaped(new RegExp(`href="([^"]*)">${text}<`).exec(page)[1]);
const buttonOf = (page: string, label: string) =>
  unescaped(new RegExp(`formaction="([^"]*)" aria-label="${label}`).exec(page)[1]);

describe('the order of submission', () => {
  it('decides which filing is the resubmission, in the register, the seal and the letter', async () => {
    const { bundles } = (await ask('reporting', '/api/v1/register')).json;
    expect(bundles.map(({ kind }) => kind)).toEqual(['resubmission', 'submission', 'supplement', 'resubmission']);
    expect(original.bundle.info.kind).toBe('submission');
    const letter = (version: number) => html('/reply', { bundle: `${SERIES}@${version}`, cell: TOTAL, format: 'md' });
    expect(await letter(2)).toMatch(/which we submitted on 11\sMay/);
    expect(await letter(1)).toMatch(/which we resubmitted on 12\sMay/);
  });

  it.each([
    [4, 1],
    [1, 3],
    [3, 2],
  ])('compares version %d with version %d', async (after, before) => {
    const { headers } = await ask('reporting', '/diff', { after: `${SERIES}@${after}` });
    expect(headers.get('location')).toBe(`/diff?before=${SERIES}@${before}&after=${SERIES}@${after}`);
  });

  it('warns of a comparison that runs backwards', async () => {
    expect(await html('/diff', { before: `${SERIES}@1`, after: `${SERIES}@2` })).toContain('a rise shows as a fall');
    expect(await html('/diff', { before: `${SERIES}@3`, after: `${SERIES}@1` })).not.toContain('shows as a fall');
  });
});

describe('a comparison', () => {
  const sides = { before: `${SERIES}@1`, after: `${SERIES}@4` };

  it.each([
    ['total loans', [`${TOTAL} 1500`]],
    ['c01.00 r10 c10', [`${TOTAL} 1500`]],
    ['2,000', [`${TOTAL} 1500`]],
    ['new299', [`${EXPOSURE} 9299`]],
    [COUNT, []],
  ])('is searched for %s, and keeps the counts of the whole', async (search, expected) => {
    const { diff } = (await ask('reporting', '/api/v1/diff', { ...sides, search })).json;
    expect(diff.changes.map(({ cell, after }) => `${cell} ${after}`)).toEqual(expected);
    expect(diff.counts).toMatchObject({ changed: 1, added: 300 });
  });

  it('sums up the logic of all the wanted cells', async () => {
    expect(await html('/diff', sides)).toContain('Logic of the listed cells: unchanged for 2.');
    expect(await html('/diff', { ...sides, search: TOTAL })).toContain('Logic of the listed cells: unchanged for 1.');
  });

  it('is exported whole, or as searched', async () => {
    const lines = async (query = {}) =>
      (await html('/diff/export', { ...sides, as: 'csv', ...query })).trim().split('\n');
    expect(await lines()).toHaveLength(302);
    expect(await lines({ search: TOTAL })).toEqual([
      expect.stringMatching(/^cell,/),
      expect.stringContaining(',-500,'),
    ]);
    expect(await html('/diff/export', sides)).toMatch(/^PK.*xl\/workbook\.xml/s);
  });

  it('is reached from a trace, for that very fact', async () => {
    const { open, headers } = await browser();
    const trace = await open(address('/trace', { bundle: sides.after, cell: EXPOSURE, where: 'qINC=NEW2' }));
    const page = await open((await send(hrefOf(trace, 'Compare this figure'), headers)).headers.get('location'));
    expect(words(page).match(/9,\d{3}/g)).toEqual(['9,002']);
  });

  it('is worked out once for those who ask at the same time, and again after a failure', async () => {
    const opened = { count: 0, fails: true };
    const bundle = original.bundle;
    const read = async (member: string) => {
      if (opened.fails) throw new Error('The archive is away');
      if (member === 'data/summary.json') opened.count++;
      return bundle.read(member);
    };
    const comparisons = new Comparisons();
    const counts = () => comparisons.read({ ...bundle, read }, bundle, async ({ rest }) => rest().counts.unchanged);
    await expect(counts()).rejects.toThrow('is away');
    opened.fails = false;
    expect([await Promise.all([counts(), counts(), counts()]), opened.count]).toEqual([[5, 5, 5], 1]);
  });
});

describe('the letters on a change and on a feed', () => {
  /** What a browser sends for a form, with the given values of its other fields. */
  function submitted(page: string, action: string, more: object) {
    const form = new RegExp(`<form[^>]* action="${action}">.*?</form>`, 's').exec(page)[0];
    const hidden = [...form.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)].map((match) => match.slice(1));
    const selects = [...form.matchAll(/<select name="(\w+)".*?value="(\w+)"/g)].map((match) => match.slice(1));
    return html(action, { ...Object.fromEntries([...hidden, ...selects]), ...more, format: 'md' });
  }

  it('are drafted from the figures that are ticked in a comparison', async () => {
    const page = await html('/diff', { before: `${SERIES}@3`, after: `${SERIES}@4` });
    const boxes = [...page.matchAll(/form="letter" name="cell" value="([^"]*)"/g)].map((match) => unescaped(match[1]));
    expect(boxes.slice(0, 2)).toEqual([TOTAL, `${EXPOSURE} --where qINC=NEW0`]);
    const letter = await submitted(page, '/reply', { cell: boxes.slice(0, 2) });
    expect(letter).toMatch(/rose by EUR\s500\*.*EUR\s9,000 in the resubmission, and \*\*no such figure/s);
  });

  it('are drafted from the question on the impact page', async () => {
    const page = await html('/impact', { table: 'raw.loans', column: 'amount' });
    expect(await submitted(page, '/impact/letter', {})).toContain('draw on the field “amount” of the table “loans”');
    expect(await submitted(page, '/impact/letter', { cover: 'no' })).not.toContain('INTERNAL');
  });
});

describe('the figures chosen for a reply', () => {
  const bundle = `${SERIES}@4`;
  const draft = address('/reply', { bundle, format: 'md' });
  const figuresIn = (letter: string) =>
    [...letter.matchAll(/^We reported \*\*EUR.([\d,]+)/gm)].map(([, value]) => value);

  it('stay chosen across searches and pages, facts of open rows included, until they are removed', async () => {
    const { open, press } = await browser();
    const searched = address('/bundle', { bundle, search: 'total loans' });
    const added = await press(buttonOf(await open(searched), `Add to reply: ${TOTAL}`));
    expect(added.headers.get('location')).toBe(`${searched}#row-1`);
    await press(buttonOf(await open(address('/bundle', { bundle, search: 'CP2' })), 'Add to reply'));
    const facts = await open(address('/facts', { bundle, cell: EXPOSURE }));
    const nextPage = await open(hrefOf(facts, 'Next page'));
    await press(buttonOf(nextPage, `Add to reply: ${EXPOSURE} · qINC&#x3D;NEW200`));
    await press(address('/reply/add', { bundle, cell: 'c01.00 r10 c10' }));
    expect(await open(address('/template', { bundle, template: 'C 01.00' }))).toContain('3 figures chosen');
    expect(figuresIn(await open(draft))).toEqual(['1,500', '700', '9,200']);
    expect(await open(address('/bundle', { bundle: `${SERIES}@1` }))).not.toContain('chosen for a reply');

    await press(buttonOf(await open(searched), `Remove from reply: ${TOTAL}`));
    expect(figuresIn(await open(draft))).toEqual(['700', '9,200']);
    await press(address('/reply/remove', { bundle }));
    expect(await open(draft)).toContain('Name at least one cell');
  });

  it('are at most 50, and a refusal loses none', async () => {
    const { open, press } = await browser();
    const add = async (at: number) =>
      (await press(address('/reply/add', { bundle, cell: EXPOSURE, where: `qINC=NEW${at}` }))).status;
    for (let at = 0; at < 50; at++) expect(await add(at)).toBe(303);
    expect(await add(50)).toBeGreaterThanOrEqual(400);
    expect(await open(address('/bundle', { bundle }))).toContain('50 figures chosen');
  });

  it('are changed only by a form of this site, within the grants, and survive a spoilt cookie', async () => {
    const { open, press, headers } = await browser();
    const url = address('/reply/add', { bundle, cell: TOTAL, back: '//elsewhere.example' });
    const status = async (changes: object) => (await send(url, { ...headers, ...changes }, 'POST')).status;
    expect(await status({ origin: 'https://elsewhere.example' })).toBe(403);
    expect(await status({ authorization: `Bearer ${await provider.token('subsidiary')}` })).toBe(404);
    expect((await send(url, { origin: ORIGIN }, 'POST')).status).toBe(401);
    headers.cookie = '__Host-corep-evidence-reply=spoilt';
    expect((await press(url)).headers.get('location')).toBe('/');
    expect(figuresIn(await open(draft))).toEqual(['1,500']);
  });
});

describe('a bundle', () => {
  it('leads to each template as a grid, whose open rows are paged and searched', async () => {
    const { open } = await browser();
    const bundle = `${SERIES}@4`;
    expect(words(await html('/bundle', { bundle }))).toMatch(
      /Templates C 01.00 .*2 of 3 traced C 28.00 .*1 of 1 traced/,
    );
    expect(words(await html('/template', { bundle, template: 'C 01.00' }))).toMatch(/1,500 T✓.* 987,654,321 T!/);
    const first = await html('/template', { bundle, template: 'C 28.00' });
    const links = (page: string) => [...page.matchAll(/<td><a href="([^"]*)"/g)].map(([, href]) => unescaped(href));
    const all = [...links(first), ...links(await open(hrefOf(first, 'Next page')))];
    expect(new Set(all).size).toBe(302);
    const last = await open(all.at(-1));
    expect(await open(hrefOf(last, 'C 28.00'))).toMatch(/aria-current="true"><bdi>9,299/);
    expect(links(await html('/template', { bundle, template: 'C 28.00', search: 'CP2' }))).toEqual([all[1]]);
  });

  it('groups facts by their file where there is no taxonomy', async () => {
    const bare = scratch();
    await filed({ archive: bare, taxonomy: false, mappings: [], runs: [] });
    const { text } = await served(bare).ask('reporting', '/template', { bundle: SERIES, template: 'C 28.00' });
    expect(words(text)).toMatch(/CP1 500 .*CP2 700 /);
    expect(text).not.toContain('987654321');
  });

  it('lists its attachments by their own names', async () => {
    expect(await html('/bundle', { bundle: `${SERIES}@3` })).toContain('<bdi>Протокол.txt</bdi>');
  });

  it('names no flag or command when a fact is not found', async () => {
    const page = words(await html('/trace', { bundle: SERIES, cell: EXPOSURE, where: 'qINC=NONE' }));
    expect(page).toContain('was not filed with');
    expect(page).not.toMatch(/--where|`|&#x60;/);
  });
});
