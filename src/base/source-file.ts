/** A file as the request named it, before anything is removed. */
export interface InputFile {
  /** The file's name for messages, with as many folders as tell it from the request's other files. */
  name: string;
  bytes: Buffer;
  /** The table that the file is an export of. */
  table?: string;
}

/** What may be stored of an input, since a bundle cannot be erased. */
export interface Screened {
  bytes: Buffer;
  /** The stored file's ending, such as `json`. */
  extension: string;
  /** What was dropped, by a name such as `results[].result.partial_unexpected_list`. Never the content. */
  removed: string[];
  /** What only the file as supplied showed, and a reader of the bundle must know. */
  findings?: { code: string; subject: string; message: string; remedy: string }[];
}

/** A screened input as the bundle holds it. Answers are built from these alone and cite `member`. */
export interface SourceFile extends InputFile {
  member: string;
}
