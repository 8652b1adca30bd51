import { structuredPatch } from 'diff';

/** Beyond this the two texts have little in common, and finding it takes quadratic time. */
const MOST_EDITS = 2000;

/** The hunks of a unified diff between two lists of statements. */
export function unifiedDiff(before: string[], after: string[]): string {
  const [old = '', now = ''] = [before, after].map((texts) => texts.map((text) => `${text}\n`).join(''));
  const lines = (mark: string, text: string) =>
    text
      .split('\n')
      .slice(0, -1)
      .map((line) => mark + line);
  const [removed, added] = [lines('-', old), lines('+', now)];
  const hunks = structuredPatch('', '', old, now, '', '', { context: 3, maxEditLength: MOST_EDITS })?.hunks ?? [
    { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: [...removed, ...added] },
  ];
  return hunks
    .flatMap((hunk) => [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines])
    .join('\n');
}
