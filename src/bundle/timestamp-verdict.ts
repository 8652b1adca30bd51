import type { TimestampVerdict } from '../format/generated/types.js';
import type { Bag } from './bag.js';
import type { Trust } from './bag-ports.js';
import { TIMESTAMP } from './layout.js';
import { fileMissing, type Problem } from './problems.js';
import { readSmallFile, type Seal } from './seal-rules.js';

export const NO_TIME = { time: null, authority: null };

export async function checkTimestamp(
  bag: Bag,
  seal: Seal,
  trust: Trust,
  problems: Problem[],
): Promise<TimestampVerdict> {
  if (!bag.files.has(TIMESTAMP)) {
    if (seal.info?.timestampRequired) problems.push(fileMissing(TIMESTAMP));
    return { status: 'absent', ...NO_TIME };
  }
  const reply = await readSmallFile(bag, TIMESTAMP, problems);
  if (!reply || !seal.signature) return { status: 'invalid', ...NO_TIME };
  const { judgeTimestamp } = await import('./timestamp-rules.js');
  const { verdict, problem } = await judgeTimestamp(reply, seal.signature, trust.timestampRoots);
  if (problem) problems.push(problem);
  return verdict;
}
