import iconv from 'iconv-lite';

/** Bytes that are not in the file's encoding. `lines` counts the whole lines before them. */
export class EncodingFault extends Error {
  readonly lines: number;

  constructor(lines: number) {
    super('it holds bytes that are not UTF-8');
    this.lines = lines;
  }
}

function encodingOf(head: Buffer): string {
  if ((head[0] === 0xff && head[1] === 0xfe) || (head[0] === 0x3c && head[1] === 0)) return 'utf-16le';
  if ((head[0] === 0xfe && head[1] === 0xff) || (head[0] === 0 && head[1] === 0x3c)) return 'utf-16be';
  return /^<\?xml[^>]*encoding\s*=\s*["']([\w-]+)/.exec(head.toString('latin1', 0, 200))?.[1] ?? 'utf-8';
}

function decoderFor(encoding: string): (chunk?: Buffer) => string {
  if (!/^utf-?8$/i.test(encoding)) {
    if (!iconv.encodingExists(encoding)) throw new Error(`its encoding, ${encoding}, is unknown`);
    const other = iconv.getDecoder(encoding);
    return (chunk) => (chunk ? other.write(chunk) : (other.end() ?? ''));
  }
  const decoder = new TextDecoder('utf-8', { fatal: true });
  return (chunk) => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      // The first three bytes may end a character that the chunk before began.
      const text = chunk?.toString('utf8') ?? '';
      throw new EncodingFault(text.slice(0, Math.max(text.indexOf('\uFFFD', 3), 0)).split('\n').length - 1);
    }
  };
}

/** A filing's text. Unlike other inputs it is never guessed at: it is UTF-8 unless it says otherwise. */
export async function* strictText(chunks: AsyncIterable<Buffer>): AsyncIterable<string> {
  let decode: ((chunk?: Buffer) => string) | undefined;
  let lines = 0;
  try {
    for await (const chunk of chunks) {
      decode ??= decoderFor(encodingOf(chunk));
      const text = decode(chunk);
      for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
      yield text;
    }
    if (decode) yield decode();
  } catch (error) {
    throw error instanceof EncodingFault ? new EncodingFault(lines + error.lines) : error;
  }
}
