import type { Command } from 'commander';
import { addCommand, BUNDLE } from '../options.js';

const REQUEST = 'a JSON or YAML request: a path or an s3:// URL';
const STRICT = 'exit 1 if there is any gap or finding';
const COLLECTING = ['marquezUrl', 'openmetadataUrl', 'requiredEvidence'] as const;

export function definePackagingCommands(program: Command): void {
  addCommand(program, 'demo', "package, verify and trace the example bank's filings")
    .argument('<folder>', 'where to put the archive and its key')
    .action(async (folder, flags) => (await import('../commands/demo.js')).runDemo(folder, flags));
  addCommand(program, 'check', 'show what packaging would find; store and sign nothing', [
    'archive',
    'annex',
    ...COLLECTING,
  ])
    .argument('<request>', REQUEST)
    .option('--strict', STRICT)
    .option('--against <bundle>', `also list the largest movements from this earlier filing: ${BUNDLE}`)
    .option('--report <file>', 'also write the readiness page, which is the HTML report as a draft')
    .action(async (request, flags) => (await import('../commands/check.js')).runCheck(request, flags));
  addCommand(program, 'package', "collect a filing's evidence, seal it and store it", [
    'archive',
    'annex',
    'signingKey',
    'timestampUrl',
    ...COLLECTING,
  ])
    .argument('<request>', REQUEST)
    .option('--strict', `${STRICT}; the bundle is still stored`)
    .action(async (request, flags) => (await import('../commands/package.js')).runPackage(request, flags));
  addCommand(program, 'verifier', 'write the page that verifies bundles in a browser, offline')
    .option('-o, --output <file>', 'where to write it', 'verifier.html')
    .action(async (flags) => (await import('../commands/verifier.js')).runVerifier(flags));
}
