import type { Screened } from '../base/source-file.js';
import type { CatalogSettings } from '../format/generated/types.js';
import type { DatasetName } from './trace-path.js';

/** A file that a request names. Both ways of reading it see the same version. */
export interface InputRef {
  /** Its name, below the folder or glob that led to it. */
  name: string;
  /** An absolute path or an s3:// URL. */
  location: string;
  size: number;
  read(): Promise<Buffer>;
  copyTo(path: string): Promise<void>;
}

/** What a folder or glob holds and `find` does not give: a hidden file, a link to nothing, or an unreadable folder. */
export interface SkippedInput extends Pick<InputRef, 'name' | 'location'> {
  reason: 'hidden' | 'link' | 'folder';
}

export type OnSkipped = (skipped: SkippedInput) => void;

const LITTER =
  /(?:^|\/)(?:\.(?:DS_Store|git|git(?:keep|ignore|attributes)|keep|svn|hg|snapshot|ipynb_checkpoints)|\._[^/]*|\.~lock\.[^/]*#|\.[^/]*\.(?:crc|swp))(?:\/|$)/;

/** Whether a path is one that operating systems, editors and version control leave in folders. */
export const isLitter = (path: string): boolean => LITTER.test(path);

export const isHiddenEvidence = (path: string): boolean => /(?:^|\/)\./.test(path) && !isLitter(path);

/** Where a request's files are. Failures are INPUT_UNREADABLE or SOURCE_UNAVAILABLE. */
export interface Inputs {
  /** The files that a path, folder or glob stands for, sorted; none if there is nothing of that name. */
  find(reference: string, onSkipped?: OnSkipped): Promise<InputRef[]>;
}

/** From `after` up to but not including `before`, both as `toInstant` gives them. */
export interface Span {
  after: string;
  before: string;
}

export interface RunTimes {
  id: string;
  completed: boolean;
  startedAt: string;
  endedAt: string | null;
}

/** A lineage server. All but `events` serve only to find which events to fetch. Failures are SOURCE_UNAVAILABLE. */
export interface LineageServer {
  readonly address: string;
  countEvents(span: Span): Promise<number>;
  /** Every event of a span, some perhaps twice. */
  events(span: Span): AsyncIterable<unknown>;
  run(id: string): Promise<RunTimes | undefined>;
  /** The runs that wrote a dataset, latest first. */
  writers(dataset: DatasetName): AsyncIterable<RunTimes>;
  /** The datasets whose names hold the text, in any case. An empty text gives them all. */
  datasetsLike(text: string): Promise<DatasetName[]>;
}

/** Asks a catalog about tables and terms, and gives its screened replies. Failures are SOURCE_UNAVAILABLE. */
export type CatalogServer = (
  wanted: { tables: DatasetName[]; terms: string[] },
  settings: CatalogSettings,
) => Promise<Screened>;
