import { expect, it } from 'vitest';
import { taxonomyFiles } from '../../../../src/evidence/taxonomy/taxonomy-files.js';

const ENTRY = '<c:rewriteURI rewritePrefix="../r&amp;d/" uriStartString=\'http://example.org/\'/>';

it.each([
  ['a prefix and an escaped folder name', `<c:catalog xmlns:c="urn:c">${ENTRY}</c:catalog>`, 'found'],
  ['a blank line before its declaration', `\n<?xml version="1.0"?><catalog>${ENTRY}</catalog>`, 'found'],
  ['a DOCTYPE', `<!DOCTYPE catalog PUBLIC "-//OASIS//DTD" "catalog.dtd"><catalog>${ENTRY}</catalog>`, 'found'],
  ['its entry in a comment', `<catalog><!-- ${ENTRY} --></catalog>`, undefined],
])('reads a catalog with %s', async (_, catalog, content) => {
  const files = { 'p/META-INF/catalog.xml': catalog, 'p/r&d/a.json': 'found' };
  const entries = Object.entries(files).map(([path, text]) => ({ path, read: async () => Buffer.from(text) }));
  const find = await taxonomyFiles(entries);
  expect((await find('http://example.org/a.json'))?.toString()).toBe(content);
});
