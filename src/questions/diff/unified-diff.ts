import { structuredPatch } from 'diff';

/** Beyond this the two texts have little in common, and finding it takes quadratic time. */
const MOST_EDITS = 2000;

/** The hunks of a unified diff between two lists of statements. */
export function unifiedDiff(before: string[], after: string[]): string {
  const textOf = (statements: string[]): string => statements.map((statement) => `${statement}\n`).join('');
  const marked = (mark: string, statements: string[]): string[] =>
    statements.flatMap((statement) => statement.split('\n')).map((line) => mark + line);
  const removed = marked('-', before);
  const added = marked('+', after);
  const hunks = structuredPatch('', '', textOf(before), textOf(after), '', '', {
    context: 3,
    maxEditLength: MOST_EDITS,
  })?.hunks ?? [
    { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: [...removed, ...added] },
  ];
  return hunks
    .flatMap((hunk) => [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines])
    .join('\n');
}
