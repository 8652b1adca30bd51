import { groupsOf } from '../../base/collections.js';
import type { Notice } from '../../format/generated/types.js';
import { caseCount, furtherCases, largestFirst, unlistedCases } from '../../format/notice-weights.js';
import { distinctNotices } from '../../format/notices.js';

/**
 * The summary's findings, with the cases that it had no room for taken from `found`, up to `most` of a code.
 * Each code's count stays what it was.
 */
export function withUnlisted(findings: readonly Notice[], found: readonly Notice[], most: number): Notice[] {
  return [...groupsOf(findings, ({ code }) => code)].flatMap(([code, own]) => {
    const listed = own.filter((notice) => unlistedCases(notice) === 0);
    if (listed.length === own.length) return own;
    const all = distinctNotices([...listed, ...found.filter((notice) => notice.code === code)]);
    const kept = largestFirst(all).slice(0, most);
    const more = caseCount(own) - kept.length;
    return [...kept, ...(more > 0 ? [furtherCases(code, kept.length, more)] : [])];
  });
}
