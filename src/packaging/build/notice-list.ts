import { remembered } from '../../base/collections.js';
import { counted } from '../../base/wording.js';
import type { Notice } from '../../format/generated/types.js';
import type { Remarks } from '../../format/notices.js';

/** A million facts can each mismatch, and each says so in its own answer. */
const MOST_OF_ONE_CODE = 500;

/** Distinct notices in the order of their coming. Beyond the limit for one code they are counted, not listed. */
export class NoticeList {
  private readonly byCode = new Map<string, { kept: Map<string, Notice>; more: number }>();

  add(notices: Iterable<Notice>): this {
    for (const notice of notices) {
      const own = remembered(this.byCode, notice.code, () => ({ kept: new Map<string, Notice>(), more: 0 }));
      const key = `${notice.subject}\0${notice.message}`;
      if (own.kept.size < MOST_OF_ONE_CODE) own.kept.set(key, notice);
      else if (!own.kept.has(key)) own.more++;
    }
    return this;
  }

  list(): Notice[] {
    return [...this.byCode].flatMap(([code, { kept, more }]) => {
      const message = `Only the first ${MOST_OF_ONE_CODE} of this kind are listed. It arose ${counted(more, 'more time')}.`;
      const rest = { code, subject: 'further cases', message, remedy: 'Trace a cell to see what concerns it.' };
      return [...kept.values(), ...(more > 0 ? [rest] : [])];
    });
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
