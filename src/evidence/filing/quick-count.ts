// Reading a filing up to its limit of facts takes minutes. Counting them in the bare text takes seconds.
import { posix } from 'node:path';
import { type Limit, limitOf, requireWithin } from '../../base/limits.js';
import type { Filing } from './filing.js';
import { ZipFault, type ZipMember } from './zip-file.js';

interface Count {
  limit: Limit;
  /** It may miss an item, which the reader then counts. */
  item: RegExp;
  /** No item is shorter, so a small filing needs no counting. */
  leastBytes: number;
}

const COUNTS: Record<Filing['format'], Count[]> = {
  // A row below the header, with a plain value in each of two or more fields.
  'xbrl-csv': [{ limit: 'facts', item: /\n[^\s,"#][^\n,"]*(?:,[^\s,"#][^\n,"]*){1,999}(?=\n)/g, leastBytes: 4 }],
  'xbrl-xml': [
    { limit: 'facts', item: /<(?![\w.:-]*filingIndicator)[\w.:-]+ [^<>]*?contextRef=/g, leastBytes: 20 },
    { limit: 'contexts', item: /<(?:[\w.-]+:)?context id=/g, leastBytes: 100 },
  ],
};

async function requireCountWithin({ limit, item }: Count, files: readonly ZipMember[], name: string): Promise<void> {
  let count = 0;
  try {
    for (const file of files)
      for await (const chunk of file.open()) {
        count += chunk.toString('latin1').match(item)?.length ?? 0;
        requireWithin(limit, count, name);
      }
  } catch (error) {
    // The reader meets the same damage, and names its place.
    if (!(error instanceof ZipFault)) throw error;
  }
}

/** A filing whose reading begins with a count, if its files are large enough to be over a limit. */
export function withQuickCount(filing: Filing, members: readonly ZipMember[]): Filing {
  const files = members.filter(({ name }) => filing.tableFiles?.includes(posix.basename(name).toLowerCase()) ?? true);
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  return {
    ...filing,
    async read(...given) {
      for (const count of COUNTS[filing.format])
        if (bytes > limitOf(count.limit) * count.leastBytes) await requireCountWithin(count, files, filing.name);
      return filing.read(...given);
    },
  };
}
