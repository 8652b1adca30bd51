import { addTo, distinct } from '../../base/collections.js';
import { MIB } from '../../base/limit-table.js';
import { hasPlaceholders } from '../../evidence/mapping/apply-entry.js';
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
/** A rule can map a whole module, of which any such file holds only the beginning. */
const MOST_BYTES_BY_RULE = 4 * MIB;
/** A named cell with more facts than this is an open table's column. */
const MOST_FACTS_OF_A_CELL = 50;
const SEE = `\`corep-evidence trace\` answers for every fact, from the parts that ${MEMBERS.index} lists and the traces that they name.`;

/** The mapped cells that are no open table's column: those that the mapping names one by one, and the others. */
export function mappedAddresses(kinds: readonly MappedKind[]): { named: string[]; byRule: string[] } {
  const sizes = new Map<string, number>();
  for (const { address, facts } of kinds) sizes.set(address, (sizes.get(address) ?? 0) + facts);
  const mapped = kinds.filter(({ entry, address }) => entry && (sizes.get(address) ?? 0) <= MOST_FACTS_OF_A_CELL);
  const named = new Set(mapped.filter(({ entry }) => !entry?.isPattern).map(({ address }) => address));
  const byRule = mapped.filter(({ entry, address }) => entry && hasPlaceholders(entry.written) && !named.has(address));
  return { named: [...named].sort(), byRule: distinct(byRule.map(({ address }) => address)).sort() };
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

/** Writes the responses for the cells that the mapping names one by one, then for those that a rule maps. */
export async function writeNamedResponses(
  answers: StoredAnswers,
  kinds: readonly MappedKind[],
  payload: Payload,
): Promise<void> {
  const pieces: string[] = [];
  let size = 0;
  const others = { count: kinds.reduce((sum, { facts }) => sum + facts, 0), see: SEE };

  async function addResponses(addresses: readonly string[], mostBytes: number): Promise<void> {
    for (const address of addresses) {
      if (size > mostBytes) return;
      const responses = await responsesAt(answers, address);
      conform('auditor-response', { responses, other_facts: others }, MEMBERS.responses);
      for (const response of responses) {
        const piece = `${pieces.length > 0 ? ',' : ''}\n${JSON.stringify(response, null, 2)}`;
        pieces.push(piece);
        size += piece.length;
        others.count -= 1 + response.answer.xbrl_fact.duplicates.length;
      }
    }
  }

  const { named, byRule } = mappedAddresses(kinds);
  await addResponses(named, MOST_BYTES);
  await addResponses(byRule, MOST_BYTES_BY_RULE);
  const end = `\n],\n"other_facts": ${JSON.stringify(others, null, 2)}}\n`;
  await payload.write(MEMBERS.responses, 'auditor-response', ['{"responses": [', ...pieces, end]);
}
