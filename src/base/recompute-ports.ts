/** A file of the annex. */
export interface AnnexFile {
  sha256: string;
  bytes: number;
}

/** Where source data is kept, apart from the bundles, so that it can be erased. */
export interface Annex {
  /** An absolute path or an s3:// URL. */
  readonly location: string;
  keep(file: AnnexFile, path: string): Promise<void>;
  /** The path of a file with this content, whatever its name in the annex. A remote one is copied into `folder`. */
  fetch(file: AnnexFile, folder: string): Promise<string | undefined>;
}

export type Row = (string | null)[];

/** A statement failed. The message may quote source data, so it is never sealed. */
export class EngineFailure extends Error {
  /** Set where the engine is absent, crashed or passed a limit. Its message then quotes nothing. */
  readonly hasEnded: boolean;

  constructor(message: string, hasEnded = false) {
    super(message);
    this.hasEnded = hasEnded;
  }
}

/** One database, which can read the files that it was started with and nothing else. */
export interface EngineSession {
  /** Runs one statement, and gives its rows as text. Failures are `EngineFailure`. */
  run(sql: string): Promise<Row[]>;
  close(): Promise<void>;
}

/** `folder` is an empty one, for what does not fit in memory. */
export type Engine = (files: string[], folder: string) => Promise<EngineSession>;
