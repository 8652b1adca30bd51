import { type Command, Option } from 'commander';
import { addCommand, BUNDLE, CELLS, repeated, WHERE } from '../options.js';

const EXPORT = ['-o, --output <file>', 'save it as FILE.csv or FILE.xlsx instead'] as const;

const NO_COVER = ['--no-cover', "leave out the letter's internal cover page"] as const;

export function defineQuestionCommands(program: Command): void {
  addCommand(program, 'trace', 'answer for one filed figure: its method, data, checks and system', ['archive'])
    .argument('<bundle>', BUNDLE)
    .argument('<cell...>', 'a cell such as "C 01.00 r0020 c0010", a datapoint, a concept or a label')
    .option(...WHERE)
    .option('--full', 'print the whole answer, not the short form')
    .action(async (bundle, cell, flags) =>
      (await import('../commands/trace.js')).runTrace(bundle, cell.join(' '), flags),
    );
  addCommand(program, 'recompute', 'run the sealed SQL again on the source data, and compare', ['archive', 'annex'])
    .argument('<bundle>', BUNDLE)
    .argument('[cell...]', 'only this one, as for trace')
    .option('--script <file>', 'write the SQL to FILE.sql instead')
    .addOption(
      new Option('--dialect <dialect>', "of the script: DuckDB's, or the pipeline's own").choices([
        'duckdb',
        'pipeline',
      ]),
    )
    .option(...WHERE)
    .action(async (bundle, cell, flags) =>
      (await import('../commands/recompute.js')).runRecompute(bundle, cell.join(' '), flags),
    );
  addCommand(program, 'rows', 'list the source rows behind a figure, and those left out', ['archive', 'annex'])
    .argument('<bundle>', BUNDLE)
    .argument('<cell...>', 'as for trace')
    .option(...WHERE)
    .option('--table <table>', 'only this source table, by its name or the end of it')
    .option('--sample <count>', 'draw so many rows of each list; needs --seed')
    .option('--seed <text>', 'the same seed draws the same rows')
    .option(...EXPORT)
    .action(async (bundle, cell, flags) =>
      (await import('../commands/rows.js')).runRows(bundle, cell.join(' '), flags),
    );
  addCommand(program, 'facts', 'list the facts as filed', ['archive'])
    .argument('<bundle>', BUNDLE)
    .option(...EXPORT)
    .action(async (bundle, flags) => (await import('../commands/facts.js')).runFacts(bundle, flags));
  addCommand(program, 'lineage', 'list the column lineage of every filed cell', ['archive'])
    .argument('<bundle>', BUNDLE)
    .option(...EXPORT)
    .action(async (bundle, flags) => (await import('../commands/lineage.js')).runLineage(bundle, flags));
  addCommand(program, 'impact', 'find every filed cell that depends on a table or column', ['archive'])
    .argument('<table>', 'a table or source file, by its name or the end of it; * takes several as one feed')
    .option('--column <column>', 'only this column of it')
    .option('--entity <entity>', 'only this entity, with its scope')
    .option('--module <module>', 'only this module')
    .option('--from <date>', 'the first reference date')
    .option('--to <date>', 'the last reference date')
    .addOption(
      new Option('--bundle <bundle>', 'ask one bundle, and also show what lies upstream and downstream').conflicts([
        'entity',
        'module',
        'from',
        'to',
      ]),
    )
    .option('-o, --output <file>', 'save it as FILE.csv or FILE.xlsx, or draft a letter as FILE.docx, .html or .md')
    .option(...NO_COVER)
    .action(async (table, flags) => (await import('../commands/impact.js')).runImpact(table, flags));
  addCommand(program, 'diff', 'show what changed between two versions or dates', ['archive', 'annex'])
    .argument('<before>', BUNDLE)
    .argument('<after>', 'the bundle to compare it with')
    .option(
      '--cell <cell>',
      'only this cell, row or table, written as for trace; with an annex, also its source rows; repeatable',
      repeated,
    )
    .option(...EXPORT)
    .action(async (before, after, flags) => (await import('../commands/diff.js')).runDiff(before, after, flags));
  addCommand(program, 'reply', 'draft a letter to the supervisor about some filed figures', ['archive'])
    .argument('<bundle>', BUNDLE)
    .argument(...CELLS)
    .option(...WHERE)
    .option('--compare <bundle>', 'say instead why they changed between this bundle and the first')
    .requiredOption('-o, --output <file>', 'FILE.docx, FILE.html or FILE.md')
    .option(...NO_COVER)
    .action(async (bundle, cells, flags) => (await import('../commands/reply.js')).runReply(bundle, cells, flags));
}
