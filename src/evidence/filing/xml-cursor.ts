import type { SaxesTagNS } from 'saxes';
import type { EvidenceError } from '../../base/errors.js';

/** The place in the document that a handler is called for. */
export interface XmlCursor {
  /** 1 for the children of the `xbrl` element. */
  depth: number;
  /** Where the current element's start tag begins. */
  line: number;
  /** The namespace of a prefix, by the declarations in scope. */
  namespaceOf(prefix: string, tag: SaxesTagNS): string | undefined;
  fault(problem: string): EvidenceError;
}
