import { isUtf8 } from 'node:buffer';
import type { InputFile, Screened, SourceFile } from '../../base/source-file.js';
import { screenWhole } from '../own-files.js';
import { NO_PATHS, underKey } from '../request-paths.js';
import type { EvidenceSource } from '../source.js';

/** A receipt may be signed, so it is kept byte for byte unless it is a text with credentials in it. */
function screenReceipt(file: InputFile): Screened | null {
  const screened = isUtf8(file.bytes) ? screenWhole(file) : null;
  return screened?.removed.length ? screened : null;
}

export const APPROVALS = {
  files: 'many',
  paths: NO_PATHS,
  screen: 'never',
  isStated: ({ approvals }) => approvals.length > 0,
  listing: {
    position: 10,
    absent: { message: 'No approval was supplied.', remedy: 'List them under `approvals`.' },
    principles: { 1: 'Sign-off of the filed bytes' },
  },
} satisfies EvidenceSource;

export const RECEIPT = {
  files: 'one',
  paths: underKey('receipt'),
  screen: screenReceipt,
  read: ([file]): SourceFile | undefined => file,
  listing: {
    position: 11,
    absent: {
      message: "The supervisor's receipt was not supplied.",
      remedy: 'Add it under `receipt` with a `supplements` request.',
    },
    principles: { 5: "The supervisor's receipt", 11: "The supervisor's receipt" },
  },
} satisfies EvidenceSource;

export const ATTACHMENTS = {
  files: 'many',
  paths: underKey('attachments'),
  screen: 'never',
} satisfies EvidenceSource;
