import type { InputFile, Screened, SourceFile } from '../base/source-file.js';
import type { Series } from '../format/bundle-info.js';
import type { MartExport, Statements, SubmissionRequest } from '../format/generated/types.js';
import type { AppliedEntry } from './mapping/mapping.js';
import type { RequestPaths } from './request-paths.js';

/** What only the filing's facts show. */
export interface FilingPreview {
  series: Series;
  /** The mapping's entries as they apply to the filed facts. */
  entries: AppliedEntry[];
  /** The names of the facts' keys and dimensions. */
  keyNames: ReadonlySet<string>;
}

export interface ScreenContext {
  request: SubmissionRequest;
  filingName: string;
  /** The first call reads the whole filing. */
  preview(): Promise<FilingPreview>;
}

export interface ReadContext {
  series: Series;
  statements: Statements;
  /** What to say if there is no file: whether one was named and could not be had. */
  absence: 'unreadable' | 'not_supplied';
}

/** How the summary and the BCBS 239 index speak of a kind of evidence. */
export interface Listing {
  /** Its place in the summary's list of evidence. Released positions never change. */
  position: number;
  /** The gap that it gives where it is required and not supplied. */
  absent: { message: string; remedy: string };
  /** What it shows, by the number of the BCBS 239 principle. */
  principles: Record<number, string>;
}

/** One kind of evidence: where a request names it, what may be stored of it, and how that is read. */
export interface EvidenceSource<Evidence = unknown> {
  /** How many files it takes. In a supplement, the one file replaces the earlier one, and many add to them. */
  files: 'one' | 'many';
  paths: RequestPaths;
  /** Which of the files in a folder or glob are taken, by `InputRef.name`. Without it, all are. */
  needs?(name: string): boolean;
  /**
   * What may be stored of a file, or null to store it byte for byte. It throws if the file cannot be read.
   * `never` is for files that are not even opened, and `own step` for a kind that collection handles by itself.
   */
  screen:
    | ((file: InputFile, context: ScreenContext) => Screened | null | Promise<Screened | null>)
    | 'never'
    | 'own step';
  /** The files that the request names as the exports of tables, in place of the one file. */
  exports?(request: SubmissionRequest): MartExport[];
  /** Reads the stored files for the build. */
  read?(files: SourceFile[], context: ReadContext): Evidence;
  /** Whether a supplement's files replace the earlier ones, though the kind takes many. */
  replaces?(request: SubmissionRequest): boolean;
  /** Whether the request gives this evidence in its own words, in place of any file. */
  isStated?(statements: Statements): boolean;
  listing?: Listing;
}
