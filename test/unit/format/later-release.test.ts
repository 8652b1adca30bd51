import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { packageFile } from '../../../src/base/package-files.js';
import { fileRanges } from '../../../src/bundle/file-ranges.js';
import { openBundle } from '../../../src/bundle/open-bundle.js';
import { MEMBERS } from '../../../src/format/members.js';
import { mayCarryAmount, strongerRole } from '../../../src/format/roles.js';
import { conform, parseStored, schemaFiles, schemaProblems } from '../../../src/format/schemas.js';
import { impactWithin } from '../../../src/questions/impact/impact.js';
import { traceCell } from '../../../src/questions/trace/trace.js';
import { type Additions, fromLaterRelease, NOVEL } from '../../support/later-release.js';
import { CET1, caseWith, packaged } from '../../support/requests.js';
import { scratch } from '../../support/scratch.js';
import { diffBundles } from '../../support/whole-diff.js';

const archive = scratch();
const first = await packaged(caseWith('own-funds', { adjustments: 'none' }), { archive });
const later = async (additions: Additions) => openBundle(fileRanges(await fromLaterRelease(first.location, additions)));
const schemaText = (file: string) => readFileSync(packageFile(`schemas/${file}`), 'utf8');
const example = (name: string) => JSON.parse(schemaText(`examples/${name}.valid.json`));
const query = { text: CET1, where: {} };
const edited = (member: string, change) => ({
  edits: {
    [member]: (text: string) => {
      const document = JSON.parse(text);
      change(document);
      return JSON.stringify(document);
    },
  },
});

describe('schemas', () => {
  it('are published closed only where users type', () => {
    const closed = schemaFiles().filter((file) => /"additional(Properties|Items)": false/.test(schemaText(file)));
    // `controls` holds the approval as a request states it.
    expect(closed.map((file) => file.replace('.schema.json', ''))).toEqual([
      'access-settings',
      'catalog-settings',
      'controls',
      'deployment',
      'mapping',
      'request',
      'settings',
    ]);
  });

  it('give a waiver the same keys in a request as in a bundle', () => {
    const keysIn = (name: string) => JSON.parse(schemaText(`${name}.schema.json`)).$defs.waiver.properties;
    expect(keysIn('request')).toEqual(keysIn('validation-summary'));
  });

  it.each(['summary', 'trace-pack', 'fact-part', 'collection', 'checkpoint', 'staged-set', 'outcome'] as const)(
    'let %s be read with an added key, but not written',
    (name) => {
      const document = { ...example(name), stray: 1 };
      expect(parseStored(name, JSON.stringify(document), name)).toEqual(document);
      expect(() => conform(name, document, name)).toThrow('unknown key "stray"');
    },
  );

  it('refuse an unknown key deep in a request', () => {
    const waivers = [{ check: 'a', reason: 'b', by: 'c', stray: 1 }];
    expect(schemaProblems('request', { ...example('request'), waivers })).toEqual([
      expect.stringContaining('waivers[0] has the unknown key "stray"'),
    ]);
  });

  it.each([
    [{ status: 7 }, 'status must be string'],
    [{ status: undefined }, 'lacks "status"'],
  ])('refuse a stored document with %o, and blame no added key', (change, reason) => {
    const json = JSON.stringify({ ...example('summary'), stray: 1, ...change });
    expect(() => parseStored('summary', json, 'It')).toThrow(new RegExp(`^It: [a-z ]*${reason}\\.$`));
  });
});

describe('a bundle with added keys', () => {
  it('gives the same answer, and differs in nothing', async () => {
    const bundle = await later({ keys: true });
    const { answer } = await traceCell(bundle, query);
    expect(answer).toMatchObject((await first.trace()).answer);
    expect(answer.lineage_chain[0]).toHaveProperty('added_later');
    const [same, grown] = [await diffBundles(first.bundle, first.bundle), await diffBundles(first.bundle, bundle)];
    expect([grown.changes, grown.counts, grown.gaps]).toEqual([[], same.counts, same.gaps]);
  });
});

describe('an unknown value', () => {
  it('is kept in the answer', async () => {
    const { answer, bundle } = await traceCell(await later({ values: true }), query);
    expect([bundle.status, answer.lineage_status, answer.mart_source.reconciliation]).toEqual([NOVEL, NOVEL, NOVEL]);
  });

  /** What a diff says of one cell whose value moved, between two bundles with unknown values under `keys`. */
  async function changeWith(...keys: string[]) {
    const part = first.bundle.members.find((member) => member.startsWith('data/facts/part-'));
    const moved = edited(part, ({ facts }) => {
      for (const row of facts) row[2] = '1';
    });
    // Logic counts as unchanged only where the runs recorded their SQL.
    const pack = first.bundle.members.find((member) => member.startsWith('data/traces/pack-'));
    const withSql = edited(pack, ({ runs }) => {
      for (const run of runs) run.sql = 'select 1';
    });
    const before = await later({ values: keys, ...withSql });
    const after = await later({ values: keys, edits: { ...withSql.edits, ...moved.edits } });
    const { changes } = await diffBundles(before, after);
    return changes.find(({ cell }) => cell === CET1);
  }

  it.each(['lineage_status', 'basis'])('of %s never shows that the logic stayed', async (key) => {
    expect([(await changeWith()).logic, (await changeWith(key)).logic]).toEqual(['unchanged', 'unknown']);
  });

  it('of the adjustments leaves them not compared', async () => {
    expect((await changeWith()).not_compared).toEqual([]);
    expect((await changeWith('status')).not_compared).toEqual(['adjustment']);
  });

  it('of the lineage status leaves a cell undetermined', async () => {
    const { bundles } = await impactWithin(await later({ values: true }), { table: 'landing/exposures.csv' });
    expect(bundles[0].undetermined).toContain(CET1);
  });

  it('of a role may carry the amount, and does not hide a role that does', () => {
    const role = NOVEL as never;
    expect(mayCarryAmount({ role })).toBe(true);
    expect([strongerRole(role, 'value'), strongerRole('filter', role)]).toEqual(['value', NOVEL]);
  });

  it('of a gap keeps a cell from being called not filed', async () => {
    const gap = { code: 'ADDED_LATER', subject: '', message: 'm', remedy: 'r' };
    const bundle = await later(edited(MEMBERS.summary, ({ gaps }) => gaps.push(gap)));
    const absent = { text: 'C 01.00 r0999 c0010', where: {} };
    await expect(traceCell(first.bundle, absent)).rejects.toThrow('was not filed');
    await expect(traceCell(bundle, absent)).rejects.toThrow(/^No fact is known.*ADDED_LATER/);
  });
});

describe('a supplement', () => {
  async function supplement(additions: Additions) {
    const bytes = readFileSync(await fromLaterRelease(first.location, additions));
    const copy = scratch({ [first.location.slice(join(archive, '/').length)]: bytes });
    const request = caseWith('own-funds', { submission_id: 'more', supplements: first.submission_id, reason: 'Asked' });
    return packaged(request, { archive: copy });
  }

  it('is made where only the answers have grown, and seals none of the additions', async () => {
    const result = await supplement({ keys: true, values: true });
    expect(result.kind).toBe('supplement');
    expect(await result.allText()).not.toContain('added_later');
  });

  it.each([
    [
      MEMBERS.collection,
      ({ files }) => files.push({ ...files[0], role: 'ledger' }),
      'role has the unknown value "ledger"',
    ],
    [MEMBERS.collection, ({ statements }) => Object.assign(statements, { sworn: true }), 'unknown key "sworn"'],
    [MEMBERS.taxonomy, (taxonomy) => Object.assign(taxonomy, { captions: {} }), 'unknown key "captions"'],
  ])('is refused where %s holds what it could not carry over (%#)', async (member, change, reason) => {
    await expect(supplement(edited(member, change))).rejects.toMatchObject({
      code: 'FORMAT_TOO_NEW',
      message: expect.stringMatching(new RegExp(`cannot carry over.*${reason}.*Install a newer`)),
    });
  });
});
