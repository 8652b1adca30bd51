import { nameOf } from '../model/address.js';
import { addTo } from '../model/collections.js';
import type { AuditorResponses, SealedResponse } from '../model/generated/types.js';
import { MEMBERS } from '../model/members.js';
import { merged } from '../query/merge-duplicates.js';
import { respond } from '../query/respond.js';
import type { StoredAnswers, StoredFact } from '../query/stored-answers.js';
import type { MappedKind } from './mapped-kinds.js';

/** Each response repeats its whole trace, and an editor must still be able to open the file. */
const MOST_CHARACTERS = 16 * 2 ** 20;
/** A named cell with more facts than this is an open table's column. */
const MOST_FACTS_OF_A_CELL = 50;

/** The responses for the cells that the mapping names one by one. */
export async function namedResponses(answers: StoredAnswers, kinds: readonly MappedKind[]): Promise<AuditorResponses> {
  const sizes = new Map<string, number>();
  for (const { address, facts } of kinds) sizes.set(address, (sizes.get(address) ?? 0) + facts);
  const named = kinds.filter(
    ({ entry, address }) => entry && !entry.isPattern && (sizes.get(address) ?? 0) <= MOST_FACTS_OF_A_CELL,
  );
  const responses: SealedResponse[] = [];
  let [size, covered] = [0, 0];
  for (const address of [...new Set(named.map((kind) => kind.address))].sort()) {
    if (size > MOST_CHARACTERS) break;
    const groups = new Map<string, StoredFact[]>();
    for await (const fact of answers.factsAt(address))
      if (fact.kind.detail.mart_source) addTo(groups, JSON.stringify(fact.keys), fact);
    for (const group of groups.values()) {
      const one = merged(group);
      for (const found of one ? [one] : group.map((fact) => ({ fact, duplicates: [] }))) {
        const response = await respond(answers, found, { text: nameOf(found.fact.kind), where: found.fact.keys });
        size += JSON.stringify(response).length;
        responses.push(response);
      }
      covered += group.length;
    }
  }
  const see = `\`corep-evidence trace\` answers for every fact, from the parts that ${MEMBERS.index} lists and the traces that they name.`;
  return {
    responses,
    other_facts: { count: [...sizes.values()].reduce((sum, facts) => sum + facts, 0) - covered, see },
  };
}
