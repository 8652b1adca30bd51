import { joined } from '../../../base/wording.js';
import { nameOf } from '../../../format/address.js';
import type { StoredFact } from '../../../format/answer-reader.js';
import type { Keys } from '../../../format/generated/types.js';
import { merged } from '../../../format/merge-duplicates.js';
import { respond } from '../../../format/respond.js';
import { cellWithKeys } from '../../display.js';
import { tableOf } from '../../grid/tables.js';
import { responseView } from '../response-view.js';
import { cellAddress, compact, keysIn } from './address.js';
import { listPage } from './list-page.js';
import type { PageMaker } from './page.js';

const MOST_DUPLICATES = 20;

export function hasKeys({ keys }: StoredFact, wanted: Keys): boolean {
  const own = Object.entries(keys);
  return own.length === Object.keys(wanted).length && own.every(([key, value]) => wanted[key] === value);
}

/** The evidence of one fact. Duplicates that disagree are all shown, and a cell with many facts lists them. */
export const cellPage: PageMaker = async (filing, given) => {
  const asked = given.get('cell') ?? '';
  const keys = keysIn(given);
  const all = await filing.factsNamed(asked);
  const isWholeCell = Object.keys(keys).length === 0;
  const facts = isWholeCell && all.length === 1 ? all : all.filter((fact) => hasKeys(fact, keys));
  const name = all[0] ? nameOf(all[0].kind) : asked;
  const [first] = facts;
  if (!first) {
    const title = cellWithKeys(name, keys);
    const none = 'This report holds no figure at this address.';
    return listPage(filing, given, { title, label: all[0]?.kind.label, facts: isWholeCell ? all : [], none });
  }

  const one = merged(facts);
  const found = one ? [one] : facts.slice(0, MOST_DUPLICATES).map((fact) => ({ fact, duplicates: [] }));
  const responses = await Promise.all(found.map((each) => respond(filing, each, { text: name, where: first.keys })));
  const table = tableOf(first.kind);
  const view = {
    table: joined([table, filing.names.layout(table)?.title], ' '),
    tableLink: cellAddress(name, first.keys, { table: compact(table) }),
    wholeCell: all.length > facts.length && { name, link: cellAddress(name) },
    several: !one && `${facts.length} different figures were filed in this place. ${found.length} are shown below.`,
    responses: responses.map(responseView),
  };
  return { template: 'cell', title: cellWithKeys(name, first.keys), view };
};
