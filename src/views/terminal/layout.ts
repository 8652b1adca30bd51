/** Rows as aligned columns. */
export function columnLines(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) for (const [at, text] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, text.length);
  return rows.map((row) =>
    row
      .map((text, at) => text.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export const indented = (lines: readonly string[]): string[] => lines.map((line) => line && `  ${line}`);

/** Lines under a title, or nothing if there are none. */
export function titled(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', title, ...indented(lines)] : [];
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

export const clipped = (text: string, most: number): string => (text.length > most ? `${text.slice(0, most)}…` : text);
