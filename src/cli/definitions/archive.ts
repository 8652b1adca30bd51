import type { Command } from 'commander';
import { addCommand, BUNDLE, CELLS, repeated, WHERE } from '../options.js';

const TRUSTING = ['archive', 'trust', 'timestampRoots'] as const;

export function defineArchiveCommands(program: Command): void {
  addCommand(program, 'verify', 'check the seal of a bundle or an extract, and name every altered file', [...TRUSTING])
    .argument('<bundle>', BUNDLE)
    .option('--against <bundle>', 'for an extract: also check that this bundle, its original, says the same')
    .action(async (bundle, flags) => (await import('../commands/verify.js')).runVerify(bundle, flags));
  addCommand(program, 'extract', 'seal what a bundle says of some figures only, to send with a reply', [
    ...TRUSTING,
    'signingKey',
    'timestampUrl',
  ])
    .argument('<bundle>', BUNDLE)
    .argument(...CELLS)
    .option(...WHERE)
    .requiredOption('-o, --output <file>', 'FILE.zip')
    .option('--attach <file>', 'a file to seal with it as it is, such as the signed letter; repeatable', repeated)
    .option('--recipient <text>', 'whom it is for, such as the authority and its reference')
    .option('--no-record', 'do not record it in the archive')
    .action(async (bundle, cells, flags) => (await import('../commands/extract.js')).runExtract(bundle, cells, flags));
  addCommand(program, 'list', 'show the register of bundles, and the recorded extracts', ['archive'])
    .option('--entity <entity>', 'only this entity, with its scope')
    .option('--module <module>', 'only this module')
    .option('--date <date>', 'only this reference date')
    .action(async (flags) => (await import('../commands/list.js')).runList(flags));
  addCommand(program, 'download', 'copy a bundle or an extract out of the archive, if it verifies', [...TRUSTING])
    .argument('<bundle>', BUNDLE)
    .option('-o, --output <path>', 'a file or a folder', '.')
    .action(async (bundle, flags) => (await import('../commands/download.js')).runDownload(bundle, flags));
  addCommand(program, 'checkpoint', "sign a list of each series' latest version, for someone outside to keep", [
    'archive',
    'signingKey',
    'timestampUrl',
  ])
    .option('-o, --output <folder>', 'also save a copy of each checkpoint here')
    .action(async (flags) => (await import('../commands/checkpoint.js')).runCheckpoint(flags));
  addCommand(program, 'audit', 'verify every bundle, and find any that is missing, replaced or hidden', [...TRUSTING])
    .option('--checkpoint <file>', 'a checkpoint that was kept outside the archive; repeatable', repeated)
    .option('--calendar <file>', 'a CSV file of the filings that were due')
    .action(async (flags) => (await import('../commands/audit.js')).runAudit(flags));
}
