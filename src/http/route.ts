import type { RegisterEntry } from '../archive/register.js';
import type { EvidenceError } from '../base/errors.js';
import type { Store } from '../base/storage-ports.js';
import type { OpenBundle } from '../bundle/open-bundle.js';
import type { ApiDownload, ApiScope, ResponseQuery, RowsResult } from '../format/generated/types.js';
import type { Figure } from '../views/portal/choice-view.js';
import type { Person } from './access/gate.js';
import type { Comparisons } from './answers/comparisons.js';
import type { Given, Signature } from './parameters.js';

export interface Opened {
  entry: RegisterEntry;
  bundle: OpenBundle;
}

/** The figures that a person has chosen for a reply, by bundle. */
export interface Choice {
  figures(bundleId: string): Figure[];
  save(bundleId: string, figures: readonly Figure[]): void;
}

/** All that a route gets. Nothing in it leads to a bundle outside the person's grants. */
export interface Question {
  person: Person;
  scope: ApiScope;
  given: Given;
  archive: Store;
  /** The path and query that were asked for. */
  address: string;
  choice: Choice;
  comparisons: Comparisons;
  open(reference: string): Promise<Opened>;
  mayReadRows(entry: RegisterEntry): boolean;
  /** Throws unless a grant names the rows. Each look is logged first. */
  sourceRows(opened: Opened, query: ResponseQuery): Promise<RowsResult>;
  linkTo(entry: RegisterEntry): Promise<ApiDownload>;
  /** A link to a recorded extract. Its `bundle_id` is the extract's id. */
  linkToExtract(reference: string): Promise<ApiDownload>;
}

export interface Content {
  type: string;
  body: string | Uint8Array;
  /** Makes it a download. */
  fileName?: string;
  /** A content security policy in place of the one that allows nothing. */
  policy?: string;
  /** Why the answer is not whole. It sets the status. */
  failure?: EvidenceError;
}

export type Answer = Content | { redirect: string };

/** A question, asked by GET. None is open. */
export interface Route extends Signature {
  path: string;
  answer(question: Question): Promise<Answer>;
}

export const API = '/api/v1';

export function jsonContent(value: unknown): Content {
  return { type: 'application/json', body: JSON.stringify(value) };
}
