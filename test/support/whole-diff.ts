import { streamDiff } from '../../src/questions/diff/diff.js';

/** A diff with all its changes in one list. */
export async function diffBundles(before, after) {
  const stream = await streamDiff(before, after);
  const changes = [];
  for await (const change of stream.changes) changes.push(change);
  return { before: stream.before, after: stream.after, changes, ...stream.rest() };
}
