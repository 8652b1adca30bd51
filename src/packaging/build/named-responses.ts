import { addTo, distinct } from '../../base/collections.js';
import { MIB } from '../../base/limit-table.js';
import { nameOf } from '../../format/address.js';
import type { SealedResponse } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { merged } from '../../format/merge-duplicates.js';
import { respond } from '../../format/respond.js';
import { conform } from '../../format/schemas.js';
import type { StoredAnswers, StoredFact } from '../../format/stored-answers.js';
import type { MappedKind } from './mapped-kinds.js';
import type { Payload } from './payload.js';

/** Each response repeats its whole trace, and an editor must still be able to open the file. */
const MOST_BYTES = 24 * MIB;
/** A named cell with more facts than this is an open table's column. */
const MOST_FACTS_OF_A_CELL = 50;
const SEE = `\`corep-evidence trace\` answers for every fact, from the parts that ${MEMBERS.index} lists and the traces that they name.`;

function namedAddresses(kinds: readonly MappedKind[]): string[] {
  const sizes = new Map<string, number>();
  for (const { address, facts } of kinds) sizes.set(address, (sizes.get(address) ?? 0) + facts);
  const named = kinds.filter(
    ({ entry, address }) => entry && !entry.isPattern && (sizes.get(address) ?? 0) <= MOST_FACTS_OF_A_CELL,
  );
  return distinct(named.map(({ address }) => address)).sort();
}

/** A response for each mapped fact of an address. Duplicates that agree share one. */
async function responsesAt(answers: StoredAnswers, address: string): Promise<SealedResponse[]> {
  const groups = new Map<string, StoredFact[]>();
  for await (const fact of answers.factsAt(address))
    if (fact.kind.detail.mart_source) addTo(groups, JSON.stringify(fact.keys), fact);
  const responses: SealedResponse[] = [];
  for (const group of groups.values()) {
    const one = merged(group);
    for (const found of one ? [one] : group.map((fact) => ({ fact, duplicates: [] })))
      responses.push(await respond(answers, found, { text: nameOf(found.fact.kind), where: found.fact.keys }));
  }
  return responses;
}

/** Writes the responses for the cells that the mapping names one by one. */
export async function writeNamedResponses(
  answers: StoredAnswers,
  kinds: readonly MappedKind[],
  payload: Payload,
): Promise<void> {
  const responses: SealedResponse[] = [];
  const pieces: Buffer[] = [];
  let size = 0;
  let count = kinds.reduce((sum, { facts }) => sum + facts, 0);
  for (const address of namedAddresses(kinds)) {
    if (size > MOST_BYTES) break;
    for (const response of await responsesAt(answers, address)) {
      const piece = Buffer.from(`${pieces.length > 0 ? ',' : ''}\n${JSON.stringify(response, null, 2)}`);
      responses.push(response);
      pieces.push(piece);
      size += piece.length;
      count -= 1 + response.answer.xbrl_fact.duplicates.length;
    }
  }
  const others = { count, see: SEE };
  conform('auditor-response', { responses, other_facts: others }, MEMBERS.responses);
  const end = `\n],\n"other_facts": ${JSON.stringify(others, null, 2)}}\n`;
  const content = Buffer.concat([Buffer.from('{"responses": ['), ...pieces, Buffer.from(end)]);
  await payload.write(MEMBERS.responses, 'auditor-response', content);
}
