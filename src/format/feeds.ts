import { groupsOf } from '../base/collections.js';
import type { LineageSource } from './generated/types.js';

/** A source for people. `files` is set where it stands for several files of one feed, and `table` is then the feed. */
export type ShownSource = LineageSource & { files?: { count: number; first: string; last: string } };

/** The sources, with the files of a feed that are used alike shown as one. */
export function withFeedsFolded(sources: readonly LineageSource[]): ShownSource[] {
  const alike = groupsOf(sources, ({ namespace, table, feed, column, role, possible }) =>
    JSON.stringify([namespace, feed ?? table, column, role, possible]),
  );
  return [...alike.values()].map((files) => {
    const [source] = files;
    if (!source.feed || files.length === 1) return source;
    const last = files.at(-1) ?? source;
    return { ...source, table: source.feed, files: { count: files.length, first: source.table, last: last.table } };
  });
}

export function filesText({ files }: ShownSource): string | undefined {
  return files && `${files.count} files, ${files.first} to ${files.last}`;
}
