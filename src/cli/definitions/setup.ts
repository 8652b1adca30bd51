import type { Command } from 'commander';
import { addCommand, repeated } from '../options.js';

export function defineSetupCommands(program: Command): void {
  addCommand(program, 'init', 'write a settings file, a request and a mapping to fill in, from a filing')
    .argument('<filing>', 'a report package or an XBRL instance')
    .option('--taxonomy <path>', 'a taxonomy package, or a folder laid out by URL; repeatable', repeated)
    .option(
      '--mart <table=export>',
      "a mart's CSV or XLSX export, from which to propose the mapping; repeatable",
      repeated,
    )
    .option(
      '--dbt <folder>',
      "dbt's target folder, for the lineage and the columns' descriptions; repeatable",
      repeated,
    )
    .option('-o, --output <folder>', 'where to write; nothing in it is overwritten', '.')
    .option('--all-cells', 'list every cell in the mapping, however many there are')
    .option('--entity <entity>', 'only where the filing names none or several')
    .option('--module <module>', 'the same')
    .option('--date <date>', 'the same, for the reference date')
    .action(async (filing, flags) => (await import('../commands/init.js')).runInit(filing, flags));
  addCommand(program, 'doctor', 'test the servers, the key and the archive that the settings name', [
    'archive',
    'signingKey',
    'trust',
    'timestampUrl',
    'timestampRoots',
    'marquezUrl',
    'openmetadataUrl',
  ])
    .option('--read-only', 'do not test writing, which leaves an empty ZIP in a bucket')
    .action(async (flags) => (await import('../commands/doctor.js')).runDoctor(flags));
}
