import pMap from 'p-map';
import { PARALLEL_READS } from '../../archive/chain.js';
import { openEntry, type RegisterEntry, referenceOf } from '../../archive/register.js';
import { distinct, groupsOf } from '../../base/collections.js';
import type { Store } from '../../base/storage-ports.js';
import { counted, listed } from '../../base/wording.js';
import type { ImpactDataset } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { type Gap, gap } from '../../format/notices.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { fullName } from './dataset-names.js';
import { neighboursOf, tableSteps } from './neighbours.js';

/** A bundle, and the full name of every table on its paths. */
interface Paths {
  entry: RegisterEntry;
  tables: ReadonlySet<string>;
}

const holdsAny = ({ tables }: Paths, names: ReadonlySet<string>): boolean =>
  [...tables].some((name) => names.has(name));

/** A bundle whose lineage starts at a table that the dataset feeds in other bundles. */
export interface LaterStart {
  entry: RegisterEntry;
  table: string;
}

/** Graphs are read only if a bundle without the dataset shares a table with one that has it. */
export async function laterStarts(store: Store, meant: readonly ImpactDataset[], all: Paths[]): Promise<LaterStart[]> {
  const own = new Set(meant.map(fullName));
  const holding = all.filter((one) => holdsAny(one, own));
  const lacking = all.filter((one) => !holdsAny(one, own));
  const elsewhere = new Set(lacking.flatMap(({ tables }) => [...tables]));

  async function graphOf({ entry }: Paths) {
    const answers = new StoredAnswers(await openEntry(store, entry));
    return { answers, snapshot: await answers.document(MEMBERS.snapshot, 'lineage-snapshot') };
  }

  async function fedIn(bundle: Paths): Promise<string[]> {
    const { answers, snapshot } = await graphOf(bundle);
    const wholeTables = meant.map((dataset) => ({ ...dataset, column: null }));
    return (await neighboursOf(wholeTables, snapshot, answers)).downstream.map(fullName);
  }

  const sharing = holding.filter((one) => holdsAny(one, elsewhere));
  const fed = new Set((await pMap(sharing, fedIn, PARALLEL_READS)).flat());

  async function startsIn(bundle: Paths) {
    const steps = tableSteps((await graphOf(bundle)).snapshot);
    const starts = steps.filter((step) => step.inputs.length === 0 && fed.has(fullName(step)));
    return starts.map(({ table }) => ({ table, entry: bundle.entry }));
  }

  const suspects = lacking.filter((one) => holdsAny(one, fed));
  return (await pMap(suspects, startsIn, PARALLEL_READS)).flat();
}

/** A gap for each table at which some lineage starts. */
export function laterStartGaps(starts: readonly LaterStart[]): Gap[] {
  return [...groupsOf(starts, ({ table }) => table)].map(([table, found]) => {
    const references = distinct(found.map(({ entry }) => referenceOf(entry)));
    const message = `The lineage of ${counted(references.length, 'bundle')} starts at ${table}, which in other bundles is fed by what you asked about. Their cells may depend on it too, and are not listed: ${listed(references, 20)}.`;
    return gap('LINEAGE_STARTS_LATER', table, message, `Ask for ${table} too.`);
  });
}
