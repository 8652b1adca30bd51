import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { CsvError, parse } from 'csv-parse';
import { EvidenceError, messageOf } from '../../base/errors.js';
import { limitExceeded, limitOf, requireWithin } from '../../base/limits.js';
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
  let header: string[] = [];
  let [line, pending] = [1, 0];
  const take = (row: string[]): void => {
    if (row.some(Boolean)) {
      requireWithin('dimensions', row.length, place);
      if (!handle) {
        header = row.map((name) => name.trim());
        handle = start(header);
      } else if (row.some((field, column) => field && !header[column]))
        throw unreadable(`${place}, line ${line}`, 'the row has a value in a column that the header does not name');
      else handle(row, line);
    }
    line += 1 + breaksIn(row);
    pending = 0;
  };
  // The parser's own limit does not count commas, so an endless row of them is watched from outside.
  async function* watched(): AsyncIterable<string> {
    for await (const chunk of strictText(member.open())) {
      pending += chunk.length;
      if (pending > 2 * limitOf('valueBytes')) throw limitExceeded('valueBytes', `${place}, line ${line},`);
      yield chunk;
    }
  }
  parser.on('data', (row: string[]) => {
    try {
      if (!parser.destroyed) take(row);
    } catch (error) {
      parser.destroy(error instanceof Error ? error : undefined);
    }
  });
  try {
    await pipeline(Readable.from(watched()), parser);
    if (!parser.readableEnded) await new Promise((resolve, reject) => parser.on('end', resolve).on('error', reject));
  } catch (cause) {
    if (cause instanceof EvidenceError) throw cause;
    if (cause instanceof CsvError && cause.code === 'CSV_MAX_RECORD_SIZE')
      throw limitExceeded('valueBytes', `${place}, line ${line},`);
    const at = cause instanceof EncodingFault ? cause.lines + 1 : line;
    throw unreadable(`${place}, line ${at}`, messageOf(cause), cause);
  }
}
