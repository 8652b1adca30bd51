import { remembered } from '../../base/collections.js';
import type { Notice } from '../../format/generated/types.js';
import { amountAtStake, furtherCases } from '../../format/notice-weights.js';
import type { Remarks } from '../../format/notices.js';

/** A million facts can each mismatch, and each says so in its own answer. */
const MOST_OF_ONE_CODE = 500;
/** So many unlisted cases are remembered, so that one which comes again is counted once. */
const MOST_REMEMBERED = 50_000;

/** The distinct notices of one code, in the order of their coming. If there are too many, the largest amounts stay. */
class Cases {
  private readonly kept = new Map<string, Notice>();
  private readonly dropped = new Set<string>();
  private more = 0;

  add(notice: Notice): void {
    const key = `${notice.subject}\0${notice.message}`;
    if (!this.dropped.has(key)) this.kept.set(key, notice);
    if (this.kept.size >= 2 * MOST_OF_ONE_CODE) this.dropSmallest();
  }

  list(code: string): Notice[] {
    this.dropSmallest();
    return [...this.kept.values(), ...(this.more > 0 ? [furtherCases(code, MOST_OF_ONE_CODE, this.more)] : [])];
  }

  private dropSmallest(): void {
    const weighed = [...this.kept].map(([key, notice]) => ({ key, amount: amountAtStake(notice) }));
    for (const { key } of weighed.sort((a, b) => b.amount - a.amount).slice(MOST_OF_ONE_CODE)) {
      this.kept.delete(key);
      if (this.dropped.size < MOST_REMEMBERED) this.dropped.add(key);
      this.more++;
    }
  }
}

/** Distinct notices in the order of their coming. Beyond the limit for one code they are counted, not listed. */
export class NoticeList {
  private readonly byCode = new Map<string, Cases>();

  add(notices: Iterable<Notice>): this {
    for (const notice of notices) remembered(this.byCode, notice.code, () => new Cases()).add(notice);
    return this;
  }

  list(): Notice[] {
    return [...this.byCode].flatMap(([code, cases]) => cases.list(code));
  }
}

/** The gaps and findings of a whole bundle. */
export class RemarkList {
  private readonly gaps = new NoticeList();
  private readonly findings = new NoticeList();

  note(...parts: Remarks[]): void {
    for (const { gaps, findings } of parts) {
      this.gaps.add(gaps);
      this.findings.add(findings);
    }
  }

  list(): Remarks {
    return { gaps: this.gaps.list(), findings: this.findings.list() };
  }
}
