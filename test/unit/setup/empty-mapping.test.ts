import { expect, it } from 'vitest';
import { readMapping } from '../../../src/evidence/mapping/read-mapping.js';

const read = (text: string) => readMapping({ name: 'mapping.yaml', bytes: Buffer.from(text) });

it('reads a mapping whose entries are all comments as mapping nothing', () => {
  expect(read('origins: [raw.*]\r\nmappings:\r\n#  - {cell: C 01.00 *}\r\n')).toMatchObject({
    entries: [],
    origins: ['raw.*'],
  });
});

it('still refuses a file that has no mappings key', () => {
  expect(() => read('version: 2\n#mappings:\nmodels: []\n')).toThrow('lacks "mappings"');
});
