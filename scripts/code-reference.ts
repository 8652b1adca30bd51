// Writes docs/codes.md from the table of codes.
import { writeFileSync } from 'node:fs';
import { ERROR_HANDLING, type ErrorCode } from '../src/base/errors.js';
import { packageFile } from '../src/base/package-files.js';
import { type CodeArea, type CodeRow, codeAreas } from './code-table.js';

const INTRODUCTION = `# Codes

A **gap** is evidence that is missing or cannot be trusted, and makes a bundle \`partial\`. A **finding** is evidence that
is present and adverse. A **problem** is damage to a seal or an archive. A **warning** is told to whoever packages, and
is not sealed. Each is \`{code, subject, message, remedy}\`. An [error](#errors) stops a command. Codes are stable;
messages are for people and may change.

"BCBS 239" gives the principles under which a bundle's index lists the code. "Quoted" says whether a letter may repeat
the message: one that could name a figure that was not asked about is withheld.

\`npm run docs\` writes this page from the table in \`codes/\`.
`;

function traitColumns(code: string, row: CodeRow): Record<string, string | number | undefined> {
  if (row.type === 'refusal') return { HTTP: row.http };
  if (row.type === 'error') {
    const { exit, http } = ERROR_HANDLING[code as ErrorCode];
    return { Exit: exit, HTTP: http };
  }
  const sealed = row.principles && { 'BCBS 239': row.principles.join(', '), Quoted: row.quotable ? 'yes' : 'no' };
  return { Type: row.type, Severity: row.severity, ...sealed };
}

function section({ title, note, codes }: CodeArea): string {
  const rows: Record<string, unknown>[] = Object.entries(codes).map(([code, row]) => ({
    Code: `\`${code}\``,
    ...traitColumns(code, row),
    Meaning: row.meaning,
    Remedy: row.remedy,
  }));
  const headers = Object.keys(rows[0] ?? {});
  const lines = [headers, headers.map(() => '---'), ...rows.map((row) => headers.map((header) => row[header]))];
  const table = lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  return `## ${title}\n\n${note ? `${note}\n\n` : ''}${table}\n`;
}

export function codeReference(): string {
  return [INTRODUCTION, ...codeAreas().map(section)].join('\n');
}

if (process.argv[1] === import.meta.filename) writeFileSync(packageFile('docs/codes.md'), codeReference());
