import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cellPage } from '../../../src/http/answers/cells.js';
import { streamDiff } from '../../../src/questions/diff/diff.js';
import { impactWithin } from '../../../src/questions/impact/impact.js';
import { filedFacts, traceCell } from '../../../src/questions/trace/trace.js';
import { parseQuery } from '../../../src/questions/trace/where.js';
import { draftReply } from '../../../src/views/letter/reply.js';
import { diffLines } from '../../../src/views/terminal/diff.js';
import { ROOT } from '../../support/cli.js';
import { CET1, caseWith, packaged } from '../../support/requests.js';
import { entriesOf, rawZip, unpacked } from '../../support/rezip.js';

const NAME = 'COMMON EQUITY TIER 1 CAPITAL';
const FIXTURE = join(ROOT, 'test/fixtures/own-funds');
const unlabelled = {
  'mapping.yaml': readFileSync(join(FIXTURE, 'mapping.yaml'), 'utf8').replace(/^ *label:.*\n/gm, ''),
};
const { bundle } = await packaged(caseWith('own-funds', {}, unlabelled));

describe('a cell that the mapping gives no label', () => {
  it.each(['CET1 capital', 'cet1_capital', '4,250,000,000'])('is traced by "%s"', async (text) => {
    const { answer } = await traceCell(bundle, parseQuery(text));
    expect(answer.xbrl_fact).toMatchObject({ cell: CET1, label: NAME });
  });

  it('is only a candidate for a part of its name', async () => {
    await expect(traceCell(bundle, parseQuery('common equity'))).rejects.toThrow(`Near it: ${CET1} (${NAME})`);
  });

  it("has the taxonomy's in facts, impact, the letter and the portal's search", async () => {
    const labels = [];
    for await (const { label } of filedFacts(bundle)) labels.push(label);
    expect(labels).toContain(NAME);
    expect(JSON.stringify(await impactWithin(bundle, { table: 'raw.capital_instruments' }))).toContain(NAME);
    expect(String(await draftReply(bundle, [parseQuery(CET1)], 'md'))).toContain(NAME);
    expect((await cellPage(bundle, 'cet1', { limit: 10 })).items[0]).toMatchObject({ cell: CET1, label: NAME });
  });

  it('has it in a comparison', async () => {
    const files = Object.entries(await unpacked(join(FIXTURE, 'filing.zip')));
    const changed = files.map(([path, bytes]) => [path, String(bytes).replace('4250000000', '4260000000')]);
    const filing = rawZip(entriesOf(Object.fromEntries(changed)));
    const later = await packaged(caseWith('own-funds', {}, { ...unlabelled, 'filing.zip': filing }));
    expect((await diffLines(await streamDiff(bundle, later.bundle))).join('\n')).toContain(NAME);
  });
});
