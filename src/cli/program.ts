import { Command } from 'commander';
import { toolVersion } from '../base/package-files.js';
import { defineArchiveCommands } from './definitions/archive.js';
import { defineCloudCommands } from './definitions/cloud.js';
import { definePackagingCommands } from './definitions/packaging.js';
import { defineQuestionCommands } from './definitions/questions.js';
import { defineServeCommands } from './definitions/serve.js';
import { defineSetupCommands } from './definitions/setup.js';

/** The command line. A command's code is loaded only when it runs, which keeps `--help` quick. */
export function createProgram(): Command {
  const program = new Command('corep-evidence')
    .description(
      'Seals a COREP filing with its lineage, checks and definitions, and answers questions from the archive.',
    )
    .version(toolVersion())
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride();
  definePackagingCommands(program);
  defineQuestionCommands(program);
  defineArchiveCommands(program);
  defineServeCommands(program);
  defineCloudCommands(program);
  defineSetupCommands(program);
  return program;
}
