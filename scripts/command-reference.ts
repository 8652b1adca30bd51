// Writes docs/commands.md from the command line's own definitions.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { createProgram } from '../src/cli/program.js';

const INTRODUCTION = `# Commands

\`npm run docs\` generates this page. Every command takes \`--json\` and then prints only JSON on standard output; a failure
prints \`{"error": {"code", "message", "candidates"}}\`. Most flags can also be [settings](settings.md). Later releases may add keys
to a result, so ignore those that you do not know.

| Exit | Meaning |
| --- | --- |
| 0 | Done. Gaps and findings are printed and do not fail a command, so packaging never holds up a filing. |
| 1 | The answer is no: altered, untrusted, not filed, a damaged archive, a failed audit or check, or \`--strict\` with gaps or findings |
| 2 | Bad usage or input, a limit exceeded, or a submission id reused for other files. Nothing is stored. |
| 3 | Storage, signing, the timestamp authority or memory is unavailable, or the output could not be written; try again |
| 4 | \`verify\` only: intact, but no trusted key was given |
| 129, 130, 143 | Ended by SIGHUP, SIGINT or SIGTERM. No unfinished file is left. |
`;

/** The schema of each command's result, where it is not named `COMMAND-result`. */
const SCHEMAS: Record<string, string> = {
  trace: 'auditor-response',
  facts: 'filed-fact',
  lineage: 'lineage-row',
  impact: 'impact',
  diff: 'diff',
  verify: 'verification',
  list: 'register',
  audit: 'audit',
};

function section(command: Command): string {
  const row = (name: string, text: string): string => `| \`${name}\` | ${text} |`.replace(/(?<=\S)\|(?=\S)/g, '\\|');
  const operands = command.usage().replace('[options]', '').trim();
  const rows = [
    ...command.registeredArguments.map((argument) => row(argument.name(), argument.description)),
    ...command.options
      .filter(({ long }) => long !== '--json')
      .map(({ flags, description, defaultValue }) =>
        row(flags, description + (defaultValue === undefined ? '' : ` (default: \`${defaultValue}\`)`)),
      ),
  ];
  const schema = SCHEMAS[command.name()] ?? `${command.name()}-result`;
  const summary = command.description().replace(/^./, (letter) => letter.toUpperCase());
  return [
    `## ${command.name()}`,
    '',
    `\`${`corep-evidence ${command.name()} ${operands}`.trim()}\``,
    '',
    `${summary}. JSON: [${schema}](../schemas/${schema}.schema.json).`,
    '',
    '| | |',
    '| --- | --- |',
    ...rows,
    '',
  ].join('\n');
}

export function commandReference(): string {
  return [INTRODUCTION, ...createProgram().commands.map(section)].join('\n');
}

if (process.argv[1] === import.meta.filename)
  writeFileSync(join(import.meta.dirname, '../docs/commands.md'), commandReference());
