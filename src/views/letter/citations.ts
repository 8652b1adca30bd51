import { distinct } from '../../base/collections.js';
import { EvidenceError } from '../../base/errors.js';

/** Numbers a bundle's members in the order in which a letter cites them. */
export class Citations {
  private readonly cited = new Map<string, { mark: string; member: string; sha256: string }>();
  private readonly digests: ReadonlyMap<string, string>;

  constructor(digests: ReadonlyMap<string, string>) {
    this.digests = digests;
  }

  /** `[1][4]`; empty where there is no member, as for evidence that was not supplied. */
  of(...members: (string | null)[]): string {
    return distinct(members)
      .flatMap((member) => (member === null ? [] : this.markOf(member)))
      .join('');
  }

  list() {
    return [...this.cited.values()];
  }

  private markOf(member: string): string {
    const sha256 = this.digests.get(member);
    if (!sha256)
      throw new EvidenceError('BUNDLE_UNREADABLE', `An answer cites ${member}, which the bundle lacks. Run verify.`);
    const entry = this.cited.get(member) ?? { mark: `[${this.cited.size + 1}]`, member, sha256 };
    this.cited.set(member, entry);
    return entry.mark;
  }
}
