// Turns schemas/*.schema.json into src/format/generated/types.ts.
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { compile, type JSONSchema } from 'json-schema-to-typescript';

const root = join(import.meta.dirname, '..');
const folder = join(root, 'schemas');
const properties: Record<string, JSONSchema> = {};
const definitions: Record<string, JSONSchema> = {};

for (const file of (await readdir(folder)).filter((name) => name.endsWith('.schema.json')).sort()) {
  const schema: JSONSchema = JSON.parse(await readFile(join(folder, file), 'utf8'));
  if (schema.type) properties[file.replace('.schema.json', '')] = { $ref: file };
  for (const name of Object.keys(schema.$defs ?? {}))
    definitions[`${file}#${name}`] = { $ref: `${file}#/$defs/${name}` };
}

const closed = (title: string, members: Record<string, JSONSchema>): JSONSchema => ({
  title,
  type: 'object',
  properties: members,
  required: Object.keys(members),
  additionalProperties: false,
});

const types = await compile(
  closed('Schemas', { documents: closed('Documents', properties), definitions: closed('Definitions', definitions) }),
  'Schemas',
  {
    cwd: folder,
    bannerComment: '// Generated from schemas/ by `npm run generate`.',
    ignoreMinAndMaxItems: true,
    // A published schema allows added keys. Its type does not, so that a misspelt key fails to compile.
    additionalProperties: false,
  },
);
await mkdir(join(root, 'src/format/generated'), { recursive: true });
await writeFile(join(root, 'src/format/generated/types.ts'), types);
