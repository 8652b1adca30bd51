import { EvidenceError } from '../../base/errors.js';
import type { Store } from '../../base/storage-ports.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import type { ResponseQuery, SealedResponse } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { respond } from '../../format/respond.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { type Components, componentsOf } from '../../questions/components/components.js';
import { filingOf } from '../../questions/diff/compared-filings.js';
import { disclose, tablesOf } from '../../questions/disclosure/disclose.js';
import { findFact } from '../../questions/trace/find-fact.js';
import { describeIn } from '../../questions/trace/trace.js';
import { citedBundle } from './citations.js';
import { type AskedFigure, figureLetter } from './figure/figure-letter.js';
import { type LetterOptions, type ReplyFormat, writeLetter } from './letter.js';
import { reportText } from './prose.js';

function uncutOf({ answer }: SealedResponse): AskedFigure['uncut'] {
  return { tables: tablesOf(answer), runs: new Set(answer.lineage_chain.map(({ run_id }) => run_id)) };
}

async function askedFigures(answers: StoredAnswers, queries: readonly ResponseQuery[]): Promise<AskedFigure[]> {
  const responses = new Map<string, SealedResponse>();
  for (const query of queries) {
    const found = await findFact(answers, query);
    const { kind, keys, line } = found.fact;
    // One figure can be asked for twice, by its cell and by its label.
    responses.set(JSON.stringify([kind.address, keys, line]), await respond(answers, found, query));
  }
  const components: (Components | null)[] = [];
  for (const { answer } of responses.values()) components.push(await componentsOf(answers, answer));
  const related = components.flatMap((one) => one?.parts ?? []).flatMap(({ fact }) => fact ?? []);
  const whole = [...responses.values()];
  const disclosed = await disclose(answers, whole, related);
  return disclosed.map((response, at) => ({
    response,
    components: components[at] ?? null,
    uncut: uncutOf(whole[at] ?? response),
  }));
}

/** A letter about some filed figures, for a person to finish. Of other cells it gives only the figures' components. */
export async function draftReply(
  bundle: OpenBundle,
  queries: readonly ResponseQuery[],
  format: ReplyFormat,
  archive?: Store,
  options: LetterOptions = {},
): Promise<Buffer> {
  const answers = new StoredAnswers(bundle);
  const [first, ...others] = await askedFigures(answers, queries);
  if (!first) throw new EvidenceError('USAGE', 'Name at least one cell to reply about.');
  const { series, replacedBy } = await filingOf(bundle, archive);
  const described = describeIn(bundle, series);
  const letter = figureLetter({
    bundle: described,
    cited: await citedBundle(bundle, `our ${reportText(described)} (version ${described.version})`),
    submission: (await answers.document(MEMBERS.collection, 'collection')).statements,
    isReplaced: replacedBy !== null,
    figures: [first, ...others],
  });
  return writeLetter(letter, format, options);
}
