import { isAscii } from 'node:buffer';
import iconv from 'iconv-lite';
import { encodingOf } from '../../base/text.js';

/** Bytes that are not in the file's encoding. `lines` counts the whole lines before them. */
export class EncodingFault extends Error {
  readonly lines: number;

  constructor(lines: number, problem = 'it holds bytes that are not UTF-8') {
    super(problem);
    this.lines = lines;
  }
}

function statedEncoding(head: Buffer): string {
  const shown = encodingOf(head);
  if (shown.startsWith('utf-16')) return shown;
  const declared = /^<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/.exec(head.toString('latin1', 0, 200))?.[1];
  // .NET declares UTF-16 in files that it saves as UTF-8. A file that really is UTF-16 was recognised above.
  return !declared || /^utf-?16/i.test(declared) ? 'utf-8' : declared;
}

function linesBefore(text: string, position: number): number {
  return text.slice(0, Math.max(position, 0)).split('\n').length - 1;
}

function decoderFor(encoding: string): (chunk?: Buffer) => string {
  if (!/^utf-?8$/i.test(encoding)) {
    if (!iconv.encodingExists(encoding)) throw new EncodingFault(0, `its encoding, ${encoding}, is unknown`);
    const other = iconv.getDecoder(encoding);
    return (chunk) => {
      const text = chunk ? other.write(chunk) : (other.end() ?? '');
      // iconv writes this character for a byte that the encoding lacks. Only a Unicode file can really hold it.
      const lost = /^utf/i.test(encoding) ? -1 : text.indexOf('\uFFFD');
      if (lost >= 0) throw new EncodingFault(linesBefore(text, lost), `it holds bytes that are not ${encoding}`);
      return text;
    };
  }
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let betweenCharacters = false;
  return (chunk) => {
    // The first chunk goes through the decoder, which drops a byte order mark only at the start.
    if (chunk && betweenCharacters && isAscii(chunk)) return chunk.toString('latin1');
    betweenCharacters = (chunk?.at(-1) ?? 0x80) < 0x80;
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      // The first three bytes may end a character that the chunk before began.
      const text = chunk?.toString('utf8') ?? '';
      throw new EncodingFault(linesBefore(text, text.indexOf('\uFFFD', 3)));
    }
  };
}

/** A filing's text. Unlike other inputs it is never guessed at: it is UTF-8 unless it says otherwise. */
export async function* strictText(chunks: AsyncIterable<Buffer>): AsyncIterable<string> {
  let decode: ((chunk?: Buffer) => string) | undefined;
  let lines = 0;
  try {
    for await (const chunk of chunks) {
      decode ??= decoderFor(statedEncoding(chunk));
      const text = decode(chunk);
      for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
      yield text;
    }
    if (decode) yield decode();
  } catch (error) {
    throw error instanceof EncodingFault ? new EncodingFault(lines + error.lines, error.message) : error;
  }
}
