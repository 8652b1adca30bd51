// Bundles the report's script, with the templates that it lays pages out with, into one file under templates/.
import { readFileSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { globSync } from 'tinyglobby';
import { packageFile } from '../src/base/package-files.js';

/** Every report passes the libraries on, so it carries their licences. */
function licencesOf(inputs: readonly string[]): string {
  const folders = new Set(inputs.flatMap((input) => /^node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const files = globSync(
    [...folders].map((folder) => `${folder}/LICEN[CS]E*`),
    { cwd: packageFile('.') },
  ).sort();
  return files
    .map((file) => `/* ${file}\n${readFileSync(packageFile(file), 'utf8').replaceAll('\r', '')}*/\n`)
    .join('');
}

/** `compiled` holds each template as an entry of an object. */
export function buildReportScript(compiled: readonly string[]): void {
  const used = compiled.filter((entry) => /^"(partials\/(?!head")|report\/pages\/)/.test(entry));
  const contents = `import { start } from './src/views/report/script/main.ts';\nstart({${used.join(',\n')}});`;
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: packageFile('.'),
    stdin: { contents, resolveDir: packageFile('.') },
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    legalComments: 'none',
    metafile: true,
    write: false,
    logLevel: 'error',
  });
  const script = outputFiles.map(({ text }) => text).join('') + licencesOf(Object.keys(metafile.inputs));
  writeFileSync(packageFile('templates/generated/report.js'), script);
}
