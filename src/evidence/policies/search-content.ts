import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { distinct, remembered } from '../../base/collections.js';
import type { SensitiveContent } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import type { EvidenceSet } from '../evidence-set.js';
import { openZip } from '../filing/zip-file.js';
import { sensitiveIn } from './sensitive-text.js';

type Decoder = ReturnType<typeof iconv.getDecoder>;
type Place = { member: string; entry: string | null };

const MOST_PLACES = 1000;
const MOST_UNPACKED_BYTES = 2 ** 30;
const LONGEST_LINE = 2 ** 20;
const searched = new WeakMap<EvidenceSet, Promise<SensitiveContent>>();

function decoderFor(head: Buffer): Decoder {
  const mark = head.toString('hex', 0, 2);
  return iconv.getDecoder(mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8');
}

/** Notes what a stretch of text holds, and returns the number of the line on which it ends. */
function searchText(text: string, firstLine: number, place: Place, content: SensitiveContent): number {
  let line = firstLine;
  let lineEnd = text.indexOf('\n');
  const goTo = (index: number): void => {
    for (; lineEnd >= 0 && lineEnd < index; lineEnd = text.indexOf('\n', lineEnd + 1)) line++;
  };
  for (const { index, looks_like, masked } of sensitiveIn(text)) {
    goTo(index);
    let count = content.counts.findLast((one) => one.member === place.member && one.looks_like === looks_like);
    if (!count) {
      count = { member: place.member, looks_like, count: 0 };
      content.counts.push(count);
    }
    count.count++;
    // One long list of accounts must not crowd out a key in another file.
    if (count.count <= MOST_PLACES) content.places.push({ ...place, line, looks_like, masked });
  }
  goTo(text.length);
  return line;
}

async function searchStream(chunks: AsyncIterable<Buffer>, place: Place, content: SensitiveContent) {
  let decoder: Decoder | undefined;
  let line = 1;
  let rest = '';
  for await (const chunk of chunks) {
    const isFirst = !decoder;
    decoder ??= decoderFor(chunk);
    const text = rest + decoder.write(chunk);
    if (isFirst && text.startsWith('PK\x03\x04')) return 'zip';
    if ((isFirst && text.startsWith('%PDF')) || text.includes('\0')) return 'binary';
    let end = text.lastIndexOf('\n') + 1;
    if (text.length - end > LONGEST_LINE) end = Math.max(end, text.lastIndexOf(','), text.lastIndexOf('<'));
    if (text.length - end > LONGEST_LINE) end = text.length;
    line = searchText(text.slice(0, end), line, place, content);
    rest = text.slice(end);
  }
  searchText(rest, line, place, content);
  return 'text';
}

async function searchZip(path: string, member: string, content: SensitiveContent): Promise<void> {
  const zip = await openZip(path, member);
  let unpacked = 0;
  try {
    for (const { name: entry, size, open } of zip.members) {
      unpacked += size;
      const form = unpacked > MOST_UNPACKED_BYTES ? 'large' : await searchStream(open(), { member, entry }, content);
      if (form !== 'text')
        content.not_searched.push({ member, entry, reason: form === 'large' ? 'too_large' : 'not_text' });
    }
  } finally {
    zip.close();
  }
}

async function search({ folder, collection }: EvidenceSet): Promise<SensitiveContent> {
  const content: SensitiveContent = { counts: [], places: [], not_searched: [] };
  for (const member of distinct([...collection.files.map((file) => file.member), MEMBERS.collection])) {
    const path = join(folder, member);
    const place = { member, entry: null };
    const form = await searchStream(createReadStream(path), place, content);
    if (form === 'binary') content.not_searched.push({ ...place, reason: 'not_text' });
    // An attachment is stored as supplied, so a damaged or encrypted ZIP is no reason to fail.
    if (form === 'zip')
      await searchZip(path, member, content).catch(() => content.not_searched.push({ ...place, reason: 'unreadable' }));
  }
  return content;
}

/** What looks personal or secret in the sources of a bundle. Its other members are made from these. */
export function searchContent(set: EvidenceSet): Promise<SensitiveContent> {
  return remembered(searched, set, () => search(set));
}
