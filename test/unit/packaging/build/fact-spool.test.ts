import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { gap } from '../../../../src/format/notices.js';
import { FactSpool } from '../../../../src/packaging/build/fact-spool.js';
import { NoticeList } from '../../../../src/packaging/build/notice-list.js';
import { scratch } from '../../../support/scratch.js';

it('sorts facts that spilled to disk, keeps duplicates together as filed, and leaves no file', () => {
  const path = join(scratch(), 'spool');
  const spool = new FactSpool(path);
  const value = (line: number) => `${line}\t€\n${'x'.repeat(100_000)}`;
  for (let line = 1; line <= 100; line++) spool.add('forgotten', {}, line, 0, value(line));
  spool.clear();
  for (let line = 1; line <= 120; line++)
    spool.add(line % 2 ? 'b' : 'a', { key: `\t${line % 3}` }, line, 0, value(line));
  expect(statSync(path).size).toBeGreaterThan(8 * 2 ** 20);
  expect(spool.addresses()).toEqual(['a', 'b']);
  const groups = [...spool.groups('a')];
  const everySixth = (first: number) => Array.from({ length: 20 }, (_, at) => first + 6 * at);
  expect(groups.map((group) => group.map(({ line }) => line))).toEqual([6, 4, 2].map(everySixth));
  expect(groups.flat().every((fact) => JSON.parse(fact.value) === value(fact.line))).toBe(true);
  spool.close();
  expect(existsSync(path)).toBe(false);
});

it('lists 500 notices of one code and counts the rest', () => {
  const many = Array.from({ length: 503 }, (_, at) => gap('A', String(at), 'm', 'r'));
  const listed = new NoticeList().add([...many, many[0], gap('B', 's', 'm', 'r')]).list();
  expect(listed.slice(499)).toMatchObject([
    { subject: '499' },
    { message: expect.stringContaining('3 more times') },
    { code: 'B' },
  ]);
});
