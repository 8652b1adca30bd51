import { canonicalJson } from '../../base/json.js';
import type { CollectedFile, Collection, CollectionGap, SourceRole, Statements } from '../../format/generated/types.js';
import { gap } from '../../format/notices.js';

/** A file or a statement. Those with one `identity` are the same evidence. */
interface Item {
  role: SourceRole;
  name: string;
  identity: string;
}

export const isSource = ({ role }: CollectedFile): boolean => role !== 'filing' && role !== 'request';

/** The evidence that a request gives in its own words. */
function statedItems(statements: Statements): Item[] {
  const { approvals, waivers, run_id, produced_by, code_version, no_adjustments } = statements;
  const item = (name: string, role: SourceRole = 'request', identity = name): Item => ({ role, name, identity });
  return [
    ...approvals.map(({ role, by, at }) => item(`the approval by ${by} as ${role}${at ? ` at ${at}` : ''}`)),
    ...waivers.map(({ check }) => item(`the waiver of ${check}`)),
    ...(run_id === null ? [] : [item('a run id', 'request', `run ${run_id}`)]),
    ...(produced_by ? [item('a declared XBRL writer', 'request', canonicalJson(produced_by))] : []),
    ...(code_version ? [item('a code version', 'request', `code ${code_version}`)] : []),
    ...(no_adjustments ? [item('the declaration of no adjustments', 'adjustments')] : []),
  ];
}

/** Whether a request's own statements give again, or replace, what a gap says was left behind. */
export function isStated(subject: string, own: Statements): boolean {
  return statedItems(own).some(({ name }) => name === subject);
}

function itemsOf({ files, statements }: Collection): Item[] {
  const ofFiles = files
    .filter(isSource)
    .map(({ role, name, original_sha256 }) => ({ role, name, identity: `${role} ${original_sha256 ?? name}` }));
  return [...ofFiles, ...statedItems(statements)];
}

/**
 * A supplement becomes the current bundle of its filing. If it starts from an older version, what the `later` ones
 * added, such as a failed check or a rejection, would drop out of every answer unnoticed.
 */
export function leftBehind(start: Collection, later: readonly Collection[]): CollectionGap[] {
  const seen = new Set(itemsOf(start).map(({ identity }) => identity));
  return later.flatMap((collection) =>
    itemsOf(collection).flatMap(({ role, name, identity }) => {
      if (seen.has(identity)) return [];
      seen.add(identity);
      const message = `${collection.statements.submission_id} added ${name} to this filing's evidence. It is missing here, because a later supplement started from ${start.statements.submission_id}.`;
      const remedy = 'Give it again in a further supplement. Always supplement the latest submission of a filing.';
      return { role, gap: gap('EVIDENCE_LEFT_BEHIND', name, message, remedy) };
    }),
  );
}
