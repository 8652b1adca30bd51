import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { fileRanges } from '../../../src/bundle/file-ranges.js';
import { openBundle } from '../../../src/bundle/open-bundle.js';
import { streamDiff } from '../../../src/questions/diff/diff.js';
import { traceCell } from '../../../src/questions/trace/trace.js';
import { parseQuery } from '../../../src/questions/trace/where.js';
import { citedBundle } from '../../../src/views/letter/citations.js';
import { figureLetter } from '../../../src/views/letter/figure/figure-letter.js';
import { writeLetter } from '../../../src/views/letter/letter.js';
import { draftReply } from '../../../src/views/letter/reply.js';
import { responseView } from '../../../src/views/report/response-view.js';
import { answerParts } from '../../../src/views/sections/sections.js';
import { evidenceState } from '../../../src/views/statuses.js';
import { loadTemplate } from '../../../src/views/templates.js';
import { diffLines } from '../../../src/views/terminal/diff.js';
import { responseLines } from '../../../src/views/terminal/response.js';
import { fromLaterRelease } from '../../support/later-release.js';
import { caseWith, packaged } from '../../support/requests.js';
import { scratch } from '../../support/scratch.js';
import { workbookParts } from '../../support/workbook-parts.js';

const { bundle, location } = await packaged(caseWith('own-funds'));
const response = await traceCell(bundle, parseQuery('C 01.00 r0020 c0010'));
const pageOf = async (shown) => (await loadTemplate('partials/response'))(responseView(shown));

describe('the sections of an answer', () => {
  it('each reach the terminal, the page and the workbook', async () => {
    const file = join(scratch(), 'book.xlsx');
    await bundle.copy('data/workbook.xlsx', file);
    const workbook = Object.values(await workbookParts(file)).join('');
    const titles = answerParts(response.answer).map(({ title }) => title);
    expect(titles).toEqual(expect.arrayContaining(['Filed', 'In the mart', 'Lineage', 'Checks', 'Receipt']));
    for (const layout of [responseLines(response).join('\n'), await pageOf(response), workbook])
      for (const text of [...titles, '4,250,000,000']) expect(layout).toContain(text);
  });

  it('never show supplied evidence as green', () => {
    expect(evidenceState({ state: 'supplied', required: true })).toEqual({ text: 'Supplied', tone: 'none' });
  });
});

// The second is the name of a property that every object has.
describe.each(['later', 'constructor'])('an answer whose codes are all "%s"', (code) => {
  const CODED = /^(status|lineage_status|reconciliation|role|basis|origin|verdict|outcome|lookup|cell_basis|covers)$/;
  const later = JSON.parse(JSON.stringify(response), (key, value) => (CODED.test(key) ? code : value));

  it('is shown as unknown, with nothing green', async () => {
    const page = await pageOf(later);
    const lines = responseLines(later).join('\n');
    expect(page).not.toContain('status good');
    for (const title of ['In the mart', 'Lineage'])
      expect(lines).toContain(`${title}: Unknown to this release: ${code}`);
    expect(page + lines).not.toMatch(/undefined|native code|rows chosen by/);
  });

  it('leaves the letter without a claim of agreement or of origin', async () => {
    const uncut = { tables: new Set(), runs: new Set() };
    const figures = [{ response: { ...later, withheld: [] }, components: null, uncut }];
    const evidence = {
      bundle: later.bundle,
      cited: await citedBundle(bundle, 'it'),
      submission: later.bundle,
      figures,
    };
    const letter = String(await writeLetter(figureLetter(evidence), 'md'));
    expect(letter).toContain('The result of comparing it with our reporting data is unknown to this release.');
    expect(letter).toContain('The record does not show where the data in');
    expect(letter.split('Dear Sir')[1]).not.toMatch(
      /agrees|Rows are selected|amounts come from|passed|reproduce|undefined|native code/,
    );
  });
});

describe('a bundle from a stand-in for a later release', () => {
  it('is traced, compared and replied from, with nothing green or undefined', async () => {
    const later = await openBundle(fileRanges(await fromLaterRelease(location, { keys: true, values: true })));
    const query = parseQuery('C 01.00 r0020 c0010');
    const traced = await traceCell(later, query);
    const page = await pageOf(traced);
    const letter = String(await draftReply(later, [query], 'md'));
    const compared = await diffLines(await streamDiff(bundle, later));
    expect(page).not.toContain('status good');
    expect(letter).toContain('The result of the XBRL validation is unknown to this release.');
    for (const text of [page, letter, responseLines(traced).join(), compared.join()])
      expect(text).not.toMatch(/undefined|\[object/);
  });
});
