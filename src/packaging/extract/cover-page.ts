import { createReadStream } from 'node:fs';
import { EvidenceError } from '../../base/errors.js';
import { openZip } from '../../evidence/filing/zip-file.js';

/** The first words of a draft's cover page. */
const COVER_MARK = 'INTERNAL: DO NOT SEND';
/** The cover page comes first, after at most a stylesheet. */
const MOST_SEARCHED = 1_000_000;

async function startsWithCover(content: AsyncIterable<Buffer>): Promise<boolean> {
  let start = '';
  for await (const chunk of content) {
    start += chunk.toString('latin1');
    if (start.length > MOST_SEARCHED) break;
  }
  return start.includes(COVER_MARK);
}

async function wordFileHasCover(path: string, name: string): Promise<boolean> {
  const zip = await openZip(path, name);
  try {
    const text = zip.members.find((member) => member.name === 'word/document.xml');
    return text !== undefined && (await startsWithCover(text.open()));
  } finally {
    zip.close();
  }
}

/** A cover page may quote other cells, and a recorded extract cannot be withdrawn. One in a PDF is not seen. */
export async function refuseCoverPage(path: string, name: string): Promise<void> {
  // An attachment is sealed as it is, even if it is no Word file after all.
  const hasCover = /\.docx$/i.test(name)
    ? await wordFileHasCover(path, name).catch(() => false)
    : /\.(md|html)$/i.test(name) && (await startsWithCover(createReadStream(path)));
  if (hasCover)
    throw new EvidenceError(
      'USAGE',
      `${name} still has its internal cover page, so nothing was extracted. Delete that page, or draft it with --no-cover.`,
    );
}
