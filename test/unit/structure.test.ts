import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { Ajv } from 'ajv';
import { globSync } from 'tinyglobby';
import { describe, expect, it } from 'vitest';
import { commandReference } from '../../scripts/command-reference.js';
import { ERROR_HANDLING } from '../../src/base/errors.js';
import { schemaFiles, schemaProblems } from '../../src/format/schemas.js';

const read = (path: string) => readFileSync(path, 'utf8');
const sources = globSync(['{src,functions,infra}/**/*.ts', '!src/format/generated']).map((path) => ({
  path,
  text: read(path),
}));
const folderOf = (path: string) => path.replace(/^src\//, '').split(/[/.]/)[0];
const importsOf = (text: string) =>
  [...text.matchAll(/^(?:import|export|\}) (?:[^\n']* )?(?:from )?'([^']+)';$|\bimport\('([^']+)'\)/gm)].map(
    ([, a, b]) => a ?? b,
  );
const filesWhere = (test: (text: string) => boolean) =>
  sources.filter(({ text }) => test(text)).map(({ path }) => path);

describe('imports', () => {
  // The table in the docs is the rule, so the two cannot drift apart.
  const rows = read('docs/architecture.md')
    .split('## Folders')[1]
    .split('\n## ')[0]
    .split('\n')
    .filter((line) => line.startsWith('| `'));
  const layers = rows.map((row) => [...row.split('|')[1].matchAll(/`(\w+)`/g)].map(([, name]) => name));
  const levelOf = (folder: string) => layers.findIndex((layer) => layer.includes(folder));

  it('run one way, down the layers of docs/architecture.md', () => {
    const upward = sources.flatMap(({ path, text }) =>
      importsOf(text)
        .filter((target) => target.startsWith('.'))
        .map((target) => folderOf(posix.join(posix.dirname(path), target)))
        .filter(
          (to) => to !== folderOf(path) && !(levelOf(folderOf(path)) >= 0 && levelOf(to) > levelOf(folderOf(path))),
        )
        .map((to) => `${path} → ${to}`),
    );
    expect(upward).toEqual([]);
  });

  it('of the AWS SDK are in adapters only, and only entry points read the environment', () => {
    expect(filesWhere((text) => text.includes("'@aws-sdk/")).filter((path) => folderOf(path) !== 'adapters')).toEqual(
      [],
    );
    expect(filesWhere((text) => text.includes('process.env')).filter((path) => levelOf(folderOf(path)) !== 0)).toEqual(
      [],
    );
  });

  it('use every dependency that a user installs', () => {
    const used = sources.filter(({ path }) => path.startsWith('src/')).flatMap(({ text }) => importsOf(text));
    const unused = Object.keys(JSON.parse(read('package.json')).dependencies).filter(
      (name) => !used.some((target) => `${target}/`.startsWith(`${name}/`)),
    );
    expect(unused).toEqual([]);
  });
});

describe('schemas', () => {
  it.each(schemaFiles())('%s is valid, and its examples are what they say', (file) => {
    const schema = JSON.parse(read(`schemas/${file}`));
    expect(new Ajv().validateSchema(schema)).toBe(true);
    const name = file.replace('.schema.json', '');
    const problems = (kind: string) => schemaProblems(name, JSON.parse(read(`schemas/examples/${name}.${kind}.json`)));
    if (schema.type) expect([problems('valid'), problems('invalid').length > 0]).toEqual([[], true]);
  });
});

describe('the docs', () => {
  it('list exactly the codes that can be raised', () => {
    const raised = sources.flatMap(({ text }) =>
      [...text.matchAll(/\b(?:gap|finding|problem)\(\s*'([A-Z][A-Z0-9_]+)'/g)].map(([, code]) => code),
    );
    const listed = [...read('docs/codes.md').matchAll(/^\| `([A-Z][A-Z0-9_]+)`/gm)].map(([, code]) => code);
    expect([...new Set([...raised, ...Object.keys(ERROR_HANDLING)])].filter((code) => !listed.includes(code))).toEqual(
      [],
    );
    expect(listed.filter((code) => !sources.some(({ text }) => text.includes(code)))).toEqual([]);
  });

  it('hold the command reference as `npm run docs` writes it', () => {
    expect(read('docs/commands.md')).toBe(commandReference());
  });

  it('link only to files that exist, and the README to every page', () => {
    const pages = globSync(['README.md', 'docs/*.md']);
    const linksOf = (page: string) =>
      [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) =>
        posix.join(posix.dirname(page), target),
      );
    expect(pages.flatMap(linksOf).filter((target) => globSync(target, { onlyFiles: false }).length === 0)).toEqual([]);
    expect(pages.filter((page) => page !== 'README.md' && !linksOf('README.md').includes(page))).toEqual([]);
  });
});
