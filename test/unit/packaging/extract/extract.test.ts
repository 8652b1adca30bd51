import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { schemaProblems } from '../../../../src/format/schemas.js';
import { extractCells, traceCell, verifyBundle } from '../../../../src/index.js';
import { verificationLines } from '../../../../src/views/terminal/verification.js';
import { dbtRequest } from '../../../support/dbt-project.js';
import { allText, leaksOfExtracts } from '../../../support/extract-leaks.js';
import { fromLaterRelease } from '../../../support/later-release.js';
import { textOf } from '../../../support/report-pages.js';
import { CET1, caseWith, codes, packaged } from '../../../support/requests.js';
import { entriesOf, rawZip, unpacked } from '../../../support/rezip.js';
import { scratch } from '../../../support/scratch.js';
import { KEY, newKey } from '../../../support/sealing.js';

const ANSWERS = 'data/answers.json';
const trust = [KEY.fingerprint];
const sealed = (changes = {}, files = {}) => packaged(caseWith('own-funds', changes, files), { signingKey: KEY.path });
const zipOf = (files) => join(scratch({ 'a.zip': rawZip(entriesOf(files)) }), 'a.zip');

async function extracted(bundle: string, cells = [CET1], options = {}) {
  const result = await extractCells(bundle, cells, {
    output: join(scratch(), 'e.zip'),
    signingKey: KEY.path,
    ...options,
  });
  const files = await unpacked(result.path);
  return { result, path: result.path, files, text: allText(files), answers: JSON.parse(String(files[ANSWERS])) };
}

const original = await sealed(
  { adjustments: 'adjustments.csv' },
  { 'adjustments.csv': `cell,amount,reason,maker,checker\n${CET1},100,Rounding,reporting,control\n` },
);
const letters = scratch({ 'Réponse <b>.pdf': 'Dear Sir or Madam' });
const made = await extracted(original.location, [CET1, 'Common Equity Tier 1 capital'], {
  attach: [join(letters, 'Réponse <b>.pdf')],
  recipient: 'The supervisor <i>',
});

describe('an extract', () => {
  it('holds each figure once, the letter, and the tag files and seal of its original', async () => {
    expect(schemaProblems('extract-result', made.result)).toEqual([]);
    expect(made.result).toMatchObject({ bundle_id: original.bundle_id, cells: [CET1], recorded: null, warnings: [] });
    expect(String(made.files['data/attachments/Reponse_b_.pdf'])).toBe('Dear Sir or Madam');
    const whole = await unpacked(original.location);
    const tags = Object.keys(whole).filter((name) => !/^data\/|^START/.test(name));
    expect(tags).toHaveLength(6);
    for (const name of tags) expect(made.files[`data/original/${name}`]).toEqual(whole[name]);
    for (const { member, sha256 } of made.answers.cited)
      expect(String(whole['manifest-sha256.txt'])).toContain(`${sha256}  ${member}\n`);
  });

  it('has a page without a script, which says what it is and what is withheld', () => {
    const html = String(made.files['START-HERE.html']);
    expect(html).not.toMatch(/<script|<b>\.pdf|<i>/);
    for (const words of [
      'An extract of version 1, not the whole bundle',
      '4,250,000,000',
      'Withheld from this figure’s evidence: the other tables that the runs read and wrote',
    ])
      expect(textOf(html)).toContain(words);
  });

  it('verifies as an extract, and is never opened as a bundle', async () => {
    const verification = await verifyBundle(made.path, { trust });
    expect(schemaProblems('verification', verification)).toEqual([]);
    expect(verification).toMatchObject({
      intact: true,
      problems: [],
      bundle_id: made.result.extract_id,
      claims: { kind: 'extract' },
      extract: { original: { bundle_id: original.bundle_id, signer: { status: 'trusted' } }, against: null },
    });
    expect(verificationLines(verification)[0]).toContain('an EXTRACT of version 1, not a whole bundle');
    await expect(traceCell(made.path, CET1)).rejects.toThrow('is an extract, not a whole bundle');
    await expect(extracted(made.path)).rejects.toThrow('is an extract, not a whole bundle');
  });

  it('fails if the seal that it carries is damaged or of another bundle', async () => {
    const other = await unpacked((await sealed({ submission_id: 'other' })).location);
    const swap = (name: string) => [`data/original/${name}`, other[name]];
    const damaged = await fromLaterRelease(made.path, {
      edits: { 'data/original/bag-info.txt': (text) => `${text} ` },
    });
    const names = ['bag-info.txt', 'manifest-sha256.txt', 'tagmanifest-sha256.txt', 'seal/signature.der'];
    const swapped = await fromLaterRelease(zipOf({ ...made.files, ...Object.fromEntries(names.map(swap)) }), {});
    expect(codes((await verifyBundle(damaged)).problems)).toEqual(['ORIGINAL_SEAL_INVALID data/original/bag-info.txt']);
    expect((await verifyBundle(swapped)).problems[0].message).toContain('not of the bundle that the extract names');
  });

  it('is sealed with a new key too, which then vouches for the original', async () => {
    const next = newKey();
    const { path, result } = await extracted(original.location, [CET1], { signingKey: next.path });
    expect(result.warnings.map(({ code }) => code)).toEqual(['ORIGINAL_SIGNER_UNCONFIRMED']);
    const { problems, extract } = await verifyBundle(path, { trust: [next.fingerprint] });
    expect([problems, extract.original.signer.status]).toEqual([[], 'unconfirmed']);
  });
});

describe('extracting refuses', () => {
  it('a bundle that is altered anywhere, or whose signer is not trusted', async () => {
    const output = join(scratch(), 'e.zip');
    const altered = zipOf({ ...(await unpacked(original.location)), 'data/workbook.xlsx': 'other' });
    await expect(extracted(altered, [CET1], { output })).rejects.toMatchObject({ code: 'BUNDLE_ALTERED' });
    const stranger = { output, signingKey: newKey().path, trust: [newKey().fingerprint] };
    await expect(extracted(original.location, [CET1], stranger)).rejects.toMatchObject({ code: 'BUNDLE_UNTRUSTED' });
    expect(existsSync(output)).toBe(false);
  });

  it.each<[string, string[], object]>([
    ['at least one cell', [], {}],
    ['C 01.00 r0040', ['C 01.00 r0040 c0010'], {}],
    ['200 figures', Array(201).fill(CET1), {}],
    ['no file absent.pdf', [CET1], { attach: ['absent.pdf'] }],
    ['its own --attach', [CET1], { attach: [letters] }],
    ['must end in .zip', [CET1], { output: 'extract.pdf' }],
    ['exists and is no extract', [CET1], { output: original.location }],
    ['does not hold the bundle', [CET1], { archive: scratch() }],
  ])('with "%s"', (words, cells, options) =>
    expect(extracted(original.location, cells, options)).rejects.toThrow(words),
  );
});

describe('against its original', () => {
  const against = (path: string, bundle = original.location) => verifyBundle(path, { trust, against: bundle });
  function resealed(change: (figure, answers) => unknown) {
    const answers = structuredClone(made.answers);
    change(answers.figures[0], answers);
    return fromLaterRelease(made.path, { edits: { [ANSWERS]: () => JSON.stringify(answers) } });
  }

  it('it agrees, page and all, and the attachment is named as not checked', async () => {
    const verification = await against(made.path);
    expect([verification.problems, schemaProblems('verification', verification)]).toEqual([[], []]);
    expect(verification.extract.against).toMatchObject({
      agrees: true,
      page: 'same',
      left_out: made.answers.figures[0].withheld,
      not_checked: [expect.stringContaining('Reponse_b_.pdf')],
    });
  });

  it.each<[string, (figure, answers) => unknown]>([
    ['another value', ({ answer }) => Object.assign(answer.xbrl_fact, { value: '1' })],
    ['another mart value', ({ answer }) => Object.assign(answer.mart_source, { value: '1' })],
    ['other SQL', ({ answer }) => Object.assign(answer.lineage_chain[0], { transform: 'sum(x)' })],
    ['other SQL around a mark', ({ answer }) => Object.assign(answer.runs[1], { sql: 'drop [withheld]' })],
    ['an added key', ({ answer }) => Object.assign(answer, { audited: true })],
    ['an added source', ({ answer }) => answer.sources.push(answer.sources[0])],
    ['an adjustment left out silently', ({ answer }) => answer.adjustments.entries.pop()],
    ['a gap left out, even openly', ({ gaps, withheld }) => [gaps.pop(), withheld.push('gaps')]],
    [
      'a verdict under a mark',
      ({ answer, withheld }) => {
        answer.mart_source.reconciliation = '[withheld]';
        withheld.push('answer.mart_source.reconciliation');
      },
    ],
    ['another hash', (_, { cited }) => Object.assign(cited[0], { sha256: '0'.repeat(64) })],
  ])('it differs with %s', async (_, change) => {
    const { intact, problems, extract } = await against(await resealed(change));
    expect([intact, extract.against.agrees, problems[0].code]).toEqual([true, false, 'EXTRACT_DIFFERS']);
  });

  it('it passes when other rules cut it, and says that their page was not checked', async () => {
    const { answer: whole } = await original.trace();
    const path = await resealed(({ answer, withheld }) => {
      for (const [at, run] of answer.runs.entries()) run.sql = whole.runs[at].sql;
      answer.lineage_chain.pop();
      withheld.push('answer.lineage_chain');
      delete answer.recomputation;
    });
    const verification = await against(path);
    expect(verification).toMatchObject({ problems: [], extract: { against: { agrees: true, page: 'not_compared' } } });
    expect(verification.extract.against.left_out).toContain('answer.recomputation');
    expect(verificationLines(verification).join('\n')).toMatch(/page was NOT CHECKED\nNot checked: START-HERE.html/);
  });

  const byRelease = (version: string) => (info: string) => info.replace(/(Tool-Version: ).*/, `$1${version}`);

  it('it differs if only its page was changed to show another amount', async () => {
    const withPage = async (edit: (html: string) => string, more = {}) => {
      const path = await fromLaterRelease(made.path, { edits: { 'START-HERE.html': edit, ...more } });
      return (await against(path)).problems.map(({ message }) => message).join();
    };
    const [from, to] = ['4,250,000,000', '4,950,000,000'];
    const later = { 'bag-info.txt': byRelease('9.0.0') };
    expect(await withPage((html) => html.replace(from, to))).toContain(`its page, which shows ${to}`);
    expect(await withPage((html) => html.replaceAll(from, to), later)).toContain(`which lacks the filed ${from}`);
    expect(await withPage((html) => html.replace('Files cited', 'Cited files'))).toBe('');
  });

  it("a later release's verifies, and what this one does not know is not called a difference", async () => {
    const edits = { 'bag-info.txt': byRelease('9.0.0') };
    const path = await fromLaterRelease(made.path, { keys: true, values: ['kind', 'status', 'form'], edits });
    expect(await verifyBundle(path, { trust })).toMatchObject({ intact: true, problems: [] });
    expect((await against(path)).problems).toMatchObject([
      { code: 'EXTRACT_NOT_COMPARED', message: expect.stringContaining('Release 9.0.0 made the extract') },
    ]);
  });

  it('it is not compared with another bundle, or with a damaged copy', async () => {
    const other = (await sealed({ submission_id: 'other' })).location;
    const damaged = zipOf({ ...(await unpacked(original.location)), 'data/glossary.json': '{}' });
    for (const bundle of [other, damaged])
      expect(codes((await against(made.path, bundle)).problems)).toEqual([`EXTRACT_NOT_COMPARED ${bundle}`]);
    await expect(against(original.location, made.path)).rejects.toThrow('verify EXTRACT --against BUNDLE');
  });
});

describe('no unrelated cell shows', () => {
  it('in any extract of a wide mart, by a search that does find one', async () => {
    const spoil = (text: string) => `${text} 510,000,000 not_null_at1_capital`;
    expect((await leaksOfExtracts(original.location)).leaks).toEqual([]);
    const { leaks } = await leaksOfExtracts(original.location, { spoil });
    expect(leaks).toEqual(expect.arrayContaining([`${CET1} {} shows 510000000`, `${CET1} {} shows at1_capital`]));
  });

  it('in what people wrote about the figure', async () => {
    const rows = ['Set off against 510,000,000 of notes', 'See at1_capital', 'Less goodwill of 2026'];
    const { location } = await sealed(
      { adjustments: 'a.csv', reconciliations: 'r.csv' },
      {
        'a.csv': `cell,amount,reason\n${rows.map((reason, at) => `${CET1},${at + 1},"${reason}"`).join('\n')}`,
        'r.csv': `cell,against,amount,explained,explanation\n${CET1},Equity,4760000000,-510000000,Notes\n${CET1},Ledger,4250000000,,\n`,
      },
    );
    const { answers, text } = await extracted(location);
    const [{ answer, withheld }] = answers.figures;
    expect(answer.adjustments.entries.map(({ reason }) => reason)).toEqual(['[withheld]', '[withheld]', rows[2]]);
    expect(answer.reconciliations.map(({ against }) => against)).toEqual(['Ledger']);
    expect(withheld).toContain('answer.reconciliations');
    expect(text).not.toMatch(/510,?000,?000|at1_capital/);
  });

  it.each(['at1_capital memo.txt', 'notes of 510000000.txt'])('in the name of the file %s', async (name) => {
    const { location } = await sealed({ attachments: [name] }, { [name]: 'A memo' });
    const { result, files, text, path } = await extracted(location);
    expect(codes(result.warnings)).toEqual(['ORIGINAL_LIST_WITHHELD manifest-sha256.txt']);
    expect([files['data/original/manifest-sha256.txt'], /510000000|at1_capital/.test(text)]).toEqual([
      undefined,
      false,
    ]);
    expect(await verifyBundle(path, { trust, against: location })).toMatchObject({ intact: true, problems: [] });
  });

  it("in the branches of a long mart that are not the figure's own, though the doubt is told", async () => {
    const { location, trace } = await packaged(dbtRequest({ validation: ['build'] }), { signingKey: KEY.path });
    const cell = 'C 02.00.a r0040 c0010';
    expect(JSON.stringify(await trace(cell))).toContain('own_funds_requirement * 12.5');
    const { text, answers, path } = await extracted(location, [cell]);
    expect(text).toContain('sum(h.ead * w.risk_weight)');
    expect(text).toContain('each run’s whole SQL');
    expect(text).toContain('It is listed under Checks, with any waiver.');
    expect(text).not.toMatch(/own_funds_requirement|risk_type/);
    expect(answers.figures[0].answer.sources).toContainEqual(
      expect.objectContaining({ table: 'corep.raw.other_risks', column: '[withheld]', possible: true }),
    );
    expect((await verifyBundle(path, { trust, against: location })).problems).toEqual([]);
  });
});

it('works from a bundle of format 1, in its archive, and gives its caveat', async () => {
  const archive = scratch();
  cpSync(join(import.meta.dirname, '../../../fixtures/format-1/archive'), archive, { recursive: true });
  const bundle = 'DUMMYLEI123456789012.CON/corep_of/2026-03-31@1';
  const { result, text } = await extracted(bundle, [CET1], { archive });
  expect(result.recorded.reference).toBe('DUMMYLEI123456789012.CON/corep_of/2026-03-31@e1');
  expect(result.warnings.map(({ code }) => code)).toContain('ORIGINAL_SUPERSEDED');
  expect(text).toMatch(/not from the current version.*by looser rules/);
  const { problems, extract } = await verifyBundle(result.extract_id, { archive, trust, against: bundle });
  expect([problems, extract.against.page]).toEqual([[], 'same']);
});
