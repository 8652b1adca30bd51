// Bundles src/verifier/ and templates/verifier/ into the one file dist/verifier.html. It can be run by itself.
import { mkdirSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { packageFile, toolVersion } from '../src/base/package-files.js';
import { inlineAssets } from '../src/views/inline-assets.js';
import { loadTemplate, stylesheet } from '../src/views/templates.js';
import { VERIFIER_PAGE } from '../src/views/verifier-page.js';

// It is not minified, so that a bank or an auditor can read what it does.
const { outputFiles } = buildSync({
  absWorkingDir: packageFile('.'),
  entryPoints: ['src/verifier/page.ts'],
  bundle: true,
  format: 'iife',
  target: 'es2022',
  legalComments: 'eof',
  write: false,
});
const render = await loadTemplate('verifier/page');
const assets = inlineAssets(stylesheet('verifier/page.css'), outputFiles.map(({ text }) => text).join(''));
mkdirSync(packageFile('dist'), { recursive: true });
writeFileSync(packageFile(VERIFIER_PAGE), render({ ...assets, version: toolVersion() }));
