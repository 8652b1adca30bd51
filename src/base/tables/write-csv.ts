/** Records as UTF-8 text that `readTable` reads back unchanged. */
export function csvBytes(records: readonly (readonly string[])[], delimiter = ','): Buffer {
  const quoted = (cell: string) => (/[",;\t|\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return Buffer.from(records.map((cells) => `${cells.map(quoted).join(delimiter)}\n`).join(''));
}
