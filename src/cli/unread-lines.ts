import type { Problem } from '../bundle/problems.js';
import { noticeLines } from '../views/terminal/notices.js';

/** What stands above an answer that leaves out series. */
export function unreadLines(problems: readonly Problem[]): string[] {
  const [, ...lines] = noticeLines('INCOMPLETE: the series of these bundles are left out', problems);
  return lines.length > 0 ? [...lines, ''] : [];
}
