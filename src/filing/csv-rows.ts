import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import { EvidenceError, messageOf } from '../model/errors.js';
import { limitExceeded, limitOf } from '../model/limits.js';
import { unreadable } from './filing.js';
import { EncodingFault, strictText } from './strict-text.js';
import type { ZipMember } from './zip-file.js';

export type RowHandler = (row: string[], line: number) => void;

function breaksIn(row: string[]): number {
  let breaks = 0;
  for (const field of row) if (field.includes('\n')) breaks += field.split('\n').length - 1;
  return breaks;
}

/** Streams a CSV file of a report package. `start` gets the header and returns what handles each later row. */
export async function readCsvRows(
  member: ZipMember,
  place: string,
  start: (header: string[]) => RowHandler,
): Promise<void> {
  const parser = parse({
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    max_record_size: limitOf('valueBytes'),
  });
  let handle: RowHandler | undefined;
  let [line, width] = [1, 0];
  const take = (row: string[]): void => {
    if (row.length > 1 || row[0] !== '') {
      if (!handle) [handle, width] = [start(row.map((name) => name.trim())), row.length];
      else if (row.length > width && row.slice(width).some(Boolean))
        throw unreadable(`${place}, line ${line}`, `the row has ${row.length} fields and the header ${width}`);
      else handle(row, line);
    }
    line += 1 + breaksIn(row);
  };
  parser.on('data', (row: string[]) => {
    try {
      if (!parser.destroyed) take(row);
    } catch (error) {
      parser.destroy(error instanceof Error ? error : undefined);
    }
  });
  try {
    await pipeline(Readable.from(strictText(member.open())), parser);
    if (!parser.readableEnded) await new Promise((resolve, reject) => parser.on('end', resolve).on('error', reject));
  } catch (cause) {
    if (cause instanceof EvidenceError) throw cause;
    if (cause instanceof CsvError && cause.code === 'CSV_MAX_RECORD_SIZE')
      throw limitExceeded('valueBytes', `${place}, line ${line},`);
    const at = cause instanceof EncodingFault ? cause.lines + 1 : line;
    throw unreadable(`${place}, line ${at}`, messageOf(cause), cause);
  }
}
