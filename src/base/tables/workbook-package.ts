import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import type { Workbook } from '@borgar/xlsx-convert';
import yauzl from 'yauzl';
import { EvidenceError } from '../errors.js';
import { requireWithin } from '../limits.js';
import type { InputFile } from '../source-file.js';
import { unreadable } from './records.js';

export interface OpenWorkbook {
  workbook: Pick<Workbook, 'sheets' | 'styles' | 'calculationProperties'>;
  countsFrom1904: boolean;
  hasHiddenRows: boolean;
}

const NOT_XLSX = 'this is not an XLSX workbook that can be opened. Save it as XLSX without a password, or as CSV';

/** The ZIP's parts as texts. Unpacking stops at the size that a part declares, so the limit holds. */
async function partsOf(file: InputFile): Promise<string[]> {
  const open = promisify<Buffer, yauzl.Options, yauzl.ZipFile>(yauzl.fromBuffer);
  const zip = await open(file.bytes, { lazyEntries: false });
  requireWithin('zipEntries', zip.entryCount, file.name);
  const entries: yauzl.Entry[] = [];
  await new Promise((resolve, reject) => {
    zip.on('entry', (entry) => entries.push(entry));
    zip.on('end', resolve).on('error', reject);
  });
  const size = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  requireWithin('workbookBytes', size, file.name);
  const streamOf = promisify<yauzl.Entry, Readable>(zip.openReadStream.bind(zip));
  const parts: string[] = [];
  for (const entry of entries) parts.push(await text(await streamOf(entry)));
  return parts;
}

export async function openWorkbook(file: InputFile): Promise<OpenWorkbook> {
  try {
    const parts = await partsOf(file);
    const holds = (pattern: RegExp) => parts.some((part) => pattern.test(part));
    // The library would read these dates in this machine's time zone.
    if (holds(/<(?:\w+:)?c [^<>]*\bt="d"/))
      throw unreadable(file, undefined, 'its dates are stored as in Strict Open XML. Save it as an ordinary workbook');
    const { convertBinary } = await import('@borgar/xlsx-convert');
    const options = { skipStyledEmptyCells: true, reportUnsupported: false };
    return {
      workbook: await convertBinary(file.bytes, file.name, options),
      // The library misses these two where they are written "true", as LibreOffice does.
      countsFrom1904: holds(/<(?:\w+:)?workbookPr [^<>]*\bdate1904="(?:1|true)"/),
      hasHiddenRows: holds(/<(?:\w+:)?row [^<>]*\bhidden="(?:1|true)"/),
    };
  } catch (cause) {
    // A parser's own message may quote the content, which must not reach a bundle.
    throw cause instanceof EvidenceError ? cause : unreadable(file, undefined, NOT_XLSX);
  }
}
