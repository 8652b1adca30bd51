import { expect, it, vi } from 'vitest';
import { withQuickCount } from '../../../../src/evidence/filing/quick-count.js';

// Reaching these takes millions of items, so they are lowered here.
vi.mock('../../../../src/base/limit-table.js', async (original) => {
  const real = await original<typeof import('../../../../src/base/limit-table.js')>();
  const limitTable: typeof real.limitTable = (limits, message) => {
    for (const name of ['facts', 'contexts']) if (name in limits) limits[name].most = 50;
    return real.limitTable(limits, message);
  };
  return { ...real, limitTable };
});

function outcome(format, text: string) {
  async function* open() {
    yield Buffer.from(text);
  }
  const filing = { name: 'filing', format, entryPoint: null, tableFiles: null, close() {}, read: vi.fn() };
  return withQuickCount(filing, [{ name: 'file', size: text.length, open }])
    .read(null, {}, undefined)
    .then(
      () => `read ${filing.read.mock.calls.length} time`,
      ({ code }) => code,
    );
}

it.each([
  ['xbrl-csv', 'datapoint,factValue\r\ndp1,\r\n\r\ndp1,#none\r\n', 'dp1,100\r\n'],
  ['xbrl-xml', '<find:filingIndicator contextRef="c">', '<m:a unitRef="u" contextRef="c">1</m:a>'],
  ['xbrl-xml', '', `<x:context id="c">${' '.repeat(100)}</x:context>`],
])('refuses %s past a limit before it is read, and not at the limit', async (format, uncounted, item) => {
  expect(await outcome(format, uncounted + item.repeat(50))).toBe('read 1 time');
  expect(await outcome(format, uncounted + item.repeat(51))).toBe('LIMIT_EXCEEDED');
});
