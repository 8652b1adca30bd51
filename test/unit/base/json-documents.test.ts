import { expect, it } from 'vitest';
import { parseDocuments, parseJson } from '../../../src/base/json-documents.js';

it.each([
  ['a comma that ends a list', '{"a": [\n1,\n],\n"b": 2\n}', 3],
  ['a comma that ends an object', '{\n"a": 1,\n}\n', 3],
  ['a word without quotes', '{\n"a": true,\n"b": [null],\n"c": SECRET,\n"d": 1\n}', 4],
  ['single quotes', '{\r\n"a":\r\n\'SECRET\'\r\n}', 3],
  ['a missing comma', '{\n"a": 1\n"b": 2\n}', 3],
  ['a file that is cut short', '{\n"a": [\n\n', 2],
  ['a page', '<html>\nSECRET\n</html>', 1],
])('names the line of %s, and quotes nothing', (_, text, line) => {
  expect(() => parseJson({ name: 'f', bytes: Buffer.from(text) }, 'it again')).toThrow(
    new RegExp(`^f, line ${line}: this is not valid JSON. Supply it again.$`),
  );
  expect(() => parseDocuments('f', `{\n}\n${text}`)).toThrow(
    new RegExp(`^f is not valid JSON at line ${line + 2}. Supply the whole file as the tool wrote it.$`),
  );
});

it('names a line in JSON that is nested too deeply to search', () => {
  expect(() => parseJson({ name: 'f', bytes: Buffer.from('['.repeat(200_000)) }, 'it again')).toThrow('f, line 1:');
});
