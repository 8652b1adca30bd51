/** Records as UTF-8 text that `readTable` reads back unchanged. */
export function csvBytes(records: readonly (readonly string[])[], delimiter = ','): Buffer {
  const quoted = (cell: string) => (/[",;\t|\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return Buffer.from(records.map((cells) => `${cells.map(quoted).join(delimiter)}\n`).join(''));
}

/** The same, with blank lines added so that each record starts on its line. */
export function csvBytesOnLines(records: readonly { line: number; cells: readonly string[] }[]): Buffer {
  const padded: (readonly string[])[] = [];
  let next = 1;
  for (const { line, cells } of records) {
    for (; next < line; next++) padded.push([]);
    padded.push(cells);
    next += cells.join('').split('\n').length;
  }
  return csvBytes(padded);
}
