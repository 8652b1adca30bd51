import { EvidenceError } from '../base/errors.js';
import { isObject } from '../base/json.js';
import { AnswerReader } from './answer-reader.js';
import { conformStored, type SchemaName, storedJson } from './schemas.js';
import { withoutRepeats } from './shared-parts.js';

export type { StoredFact, Trace } from './answer-reader.js';

/** A bundle's members. */
export interface MemberSource {
  location: string;
  read(member: string): Promise<Buffer>;
}

/** A payload that is being built. Its documents were checked as they were written. */
export interface CheckedSource {
  location: string;
  checkedDocument(member: string): Promise<unknown>;
}

export type AnswerSource = MemberSource | CheckedSource;

/** The answers in a bundle or a payload. What comes from a bundle is checked against its schema. */
export class StoredAnswers extends AnswerReader {
  private readonly source: AnswerSource;

  constructor(source: AnswerSource) {
    super();
    this.source = source;
  }

  unreadable(problem: string): EvidenceError {
    return new EvidenceError('BUNDLE_UNREADABLE', `${this.source.location}: ${problem}. Run verify on it.`);
  }

  protected async load(member: string, schema: SchemaName): Promise<unknown> {
    const subject = `${member} in ${this.source.location}`;
    const isChecked = 'checkedDocument' in this.source;
    const stored = isChecked
      ? await this.source.checkedDocument(member)
      : storedJson(await this.source.read(member), subject, 'BUNDLE_UNREADABLE');
    const isInParts = schema !== 'shared-parts' && isObject(stored) && 'shared_parts' in stored;
    if (!isInParts) return isChecked ? stored : conformStored(schema, stored, subject, 'BUNDLE_UNREADABLE');
    const document = await this.assembled(conformStored('shared-parts', stored, subject, 'BUNDLE_UNREADABLE'), member);
    if (!isChecked) conformStored(schema, withoutRepeats(document), subject, 'BUNDLE_UNREADABLE');
    return document;
  }
}
