import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { Ajv } from 'ajv';
import { globSync } from 'tinyglobby';
import { describe, expect, it } from 'vitest';
import { codeReference } from '../../scripts/code-reference.js';
import { codeAreas } from '../../scripts/code-table.js';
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

  it('never lead in a circle from a file back to itself', () => {
    const targets = new Map(
      sources.map(({ path, text }) => [
        path,
        importsOf(text)
          .filter((target) => target.startsWith('.'))
          .map((target) => posix.join(posix.dirname(path), target).replace(/\.js$/, '.ts')),
      ]),
    );
    const circles: string[] = [];
    const finished = new Set<string>();
    function visit(path: string, trail: string[]) {
      if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path].join(' → '));
      if (trail.includes(path) || finished.has(path)) return;
      for (const target of targets.get(path) ?? []) visit(target, [...trail, path]);
      finished.add(path);
    }
    for (const path of targets.keys()) visit(path, []);
    expect(circles).toEqual([]);
  });

  it('start at entrances that exist', () => {
    const entrances = rows.flatMap((row) => [...row.split('|')[3].matchAll(/`([^`]+)`/g)].map(([, path]) => path));
    expect(entrances.filter((path) => !existsSync(`src/${path}`))).toEqual([]);
  });

  it('are tested in folders of the same names', () => {
    const folders = globSync('**', { cwd: 'test/unit', onlyDirectories: true });
    expect(folders.filter((folder) => !existsSync(`src/${folder}`))).toEqual([]);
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

describe('the table of codes', () => {
  const rows = codeAreas().flatMap(({ codes }) => Object.entries(codes).map(([code, row]) => ({ code, ...row })));
  const codesWhere = (test) => rows.filter(test).map(({ code }) => code);

  it('has every error, and no code that is never raised', () => {
    expect(codesWhere(({ type }) => type === 'error').sort()).toEqual(Object.keys(ERROR_HANDLING).sort());
    expect(codesWhere(({ code }) => !sources.some(({ text }) => text.includes(code)))).toEqual([]);
  });

  it('leads from each sealed code to a principle, unless it can be about any kind of evidence', () => {
    const unplaced = codesWhere(({ principles }) => principles?.length === 0);
    expect(unplaced.filter((code) => !/^(EVIDENCE_|SOURCE_UNAVAILABLE)/.test(code))).toEqual([]);
  });
});

describe('the docs', () => {
  it('hold the codes as `npm run docs` writes them', () => {
    expect(read('docs/codes.md')).toBe(codeReference());
  });

  it('hold the command reference as `npm run docs` writes it', () => {
    expect(read('docs/commands.md')).toBe(commandReference());
  });

  const pages = globSync(['README.md', 'docs/*.md']);
  const proseOf = (page: string) => read(page).replace(/^```[\s\S]*?^```/gm, '');
  const linksOf = (page: string) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, target, anchor]) => ({
      page,
      path: target ? posix.join(posix.dirname(page), target) : page,
      anchor,
    }));
  /** As GitHub makes them from the headings. */
  const anchorsOf = (page: string) =>
    [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );

  it('link only to files and headings that exist', () => {
    const resolves = ({ path, anchor }) => existsSync(path) && (!anchor || anchorsOf(path).includes(anchor));
    expect(pages.flatMap(linksOf).filter((link) => !resolves(link))).toEqual([]);
  });

  it('are all linked from the README', () => {
    const linked = linksOf('README.md').map(({ path }) => path);
    expect(pages.filter((page) => page !== 'README.md' && !linked.includes(page))).toEqual([]);
  });

  it('exist wherever the source names them', () => {
    const named = sources.flatMap(({ text }) => text.match(/\bdocs\/[a-z-]+\.md/g) ?? []);
    expect(named.filter((page) => !pages.includes(page))).toEqual([]);
  });
});
