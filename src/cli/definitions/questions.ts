import type { Command } from 'commander';
import { addCommand, BUNDLE, repeated } from '../options.js';

export function defineQuestionCommands(program: Command): void {
  addCommand(program, 'trace', 'answer for one filed figure: its method, data, checks and system', ['archive'])
    .argument('<bundle>', BUNDLE)
    .argument('<cell...>', 'a cell such as "C 01.00 r0020 c0010", a datapoint, a concept or a label')
    .option('--where <key=value>', 'a key of an open row or sheet; repeatable', repeated)
    .action(async (bundle, cell, flags) =>
      (await import('../commands/trace.js')).runTrace(bundle, cell.join(' '), flags),
    );
  addCommand(program, 'facts', 'list the facts as filed', ['archive'])
    .argument('<bundle>', BUNDLE)
    .action(async (bundle, flags) => (await import('../commands/facts.js')).runFacts(bundle, flags));
}
