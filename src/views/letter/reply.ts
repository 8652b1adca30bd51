import { EvidenceError } from '../../base/errors.js';
import type { Store } from '../../base/storage-ports.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import type { ResponseQuery, SealedResponse } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { respond } from '../../format/respond.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { findFact } from '../../questions/trace/find-fact.js';
import { describeBundle } from '../../questions/trace/trace.js';
import { Citations, citedBundle } from './citations.js';
import { type ReplyFormat, writeLetter } from './letter.js';
import { letterView } from './letter-view.js';
import { reportText } from './prose.js';

/** A letter about some filed figures, for a person to finish. It says nothing of the bundle's other cells. */
export async function draftReply(
  bundle: OpenBundle,
  queries: readonly ResponseQuery[],
  format: ReplyFormat,
  archive?: Store,
): Promise<Buffer> {
  const answers = new StoredAnswers(bundle);
  const responses = new Map<string, SealedResponse>();
  const members = new Set<string>();
  for (const query of queries) {
    const found = await findFact(answers, query);
    const { kind, keys, line, member } = found.fact;
    // One figure can be asked for twice, by its cell and by its label.
    responses.set(JSON.stringify([kind.address, keys, line]), await respond(answers, found, query));
    members.add(member).add(kind.trace.member);
  }
  const [first, ...others] = responses.values();
  if (!first) throw new EvidenceError('USAGE', 'Name at least one cell to reply about.');
  const described = await describeBundle(bundle, archive);
  const citations = new Citations();
  const cite = citations.from(await citedBundle(bundle, `our ${reportText(described)} (version ${described.version})`));
  const { statements } = await answers.document(MEMBERS.collection, 'collection');
  const view = letterView(
    { bundle: described, statements, responses: [first, ...others], members: [...members] },
    cite,
  );
  const subject = `Your request on our ${reportText(described)}`;
  return writeLetter({ subject, templates: { body: 'reply/letter' }, view, points: [], citations }, format);
}
