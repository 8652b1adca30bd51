import { counted, listed } from '../../../base/wording.js';
import { nameOf } from '../../../format/address.js';
import { seriesName } from '../../../format/bundle-info.js';
import type { Impact, ImpactDataset } from '../../../format/generated/types.js';
import { MEMBERS } from '../../../format/members.js';
import { StoredAnswers } from '../../../format/stored-answers.js';
import { fullName } from '../../../questions/impact/dataset-names.js';
import { Owners } from '../../remarks/owners.js';
import type { Point } from '../letter.js';
import type { Filing } from './searched-filings.js';

const referenceOf = ({ info }: Filing): string => `${seriesName(info.series)}@${info.version}`;

/** The owner of the dataset in a filing that depends on it or, for a file, of the table into which it is loaded. */
export async function ownerOf(dataset: ImpactDataset, filing: Filing): Promise<string | null> {
  const answers = new StoredAnswers(await filing.open());
  const { cells } = await answers.document(MEMBERS.cells, 'cell-directory');
  const { traces } = await answers.document(MEMBERS.dependencies, 'dependencies');
  const cell = cells.find((entry) => nameOf(entry) === filing.cells[0]?.cell);
  const reference = traces.find(({ id }) => id === cell?.trace);
  if (!reference) return null;
  const trace = await answers.trace(reference);
  const owners = new Owners();
  owners.notePath(trace);
  const names = dataset.feed ?? [fullName(dataset)];
  const load = trace.lineage_chain.find(({ inputs }) => inputs.some((input) => names.includes(fullName(input))));
  const isFile = dataset.table.includes('/');
  return owners.of(dataset.table) ?? (load && isFile ? owners.of(load.table) : null);
}

interface Drafted {
  impact: Impact;
  filings: readonly Filing[];
  owner: string | null;
  /** What the person who drafts may see, if that is not the whole archive. */
  scope: string | null;
  isCut: boolean;
}

export function impactPoints({ impact, filings, owner, scope, isCut }: Drafted): Point[] {
  const points: Point[] = [];
  const raise = (text: string, action: string) => points.push({ owner: null, about: null, text, action });
  const raiseFor = (test: (filing: Filing) => boolean, text: string, action: string): void => {
    const own = filings.filter(test).map(referenceOf);
    if (own.length > 0) raise(`${text}: ${listed(own, 6)}.`, action);
  };
  if (filings.some(({ outcome }) => outcome !== 'clear')) {
    points.push({
      owner,
      about: impact.dataset?.table ?? null,
      text: 'The bundles show which figures draw on it, and not whether or since when it was wrong.',
      action: 'Say what was wrong, for which dates, and by how much. Draft again with --from and --to for those dates.',
    });
    raise(
      'The look-back is twelve months from the latest archived date. EBA/GL/2024/04 sets a shorter one for monthly data.',
      'Check the period that applies, and decide which reports to resubmit.',
    );
  }
  for (const { message, remedy } of [...(impact.problems ?? []), ...impact.gaps]) raise(message, remedy);
  if (scope)
    raise(`Only part of the archive was searched. ${scope}`, 'Have it drafted again by someone who may see all.');
  const doubtful = filings.filter(({ undetermined }) => undetermined.length > 0);
  raiseFor(
    (filing) => doubtful.includes(filing),
    `In ${counted(doubtful.length, 'filing')}, the dependence of some figures is unknown`,
    'Find out whether they draw on it. A supplement can add the mapping or lineage that is missing.',
  );
  raiseFor(
    ({ isLoose }) => isLoose,
    'An earlier release judged this lineage by looser rules',
    "Supplement each with the pipeline's events, and draft again.",
  );
  raiseFor(
    ({ contradicted }) => contradicted.length > 0,
    'An earlier bundle of the same filing lists figures that its supplement does not',
    'The letter follows the supplement. Compare them with impact.',
  );
  raiseFor(
    ({ current }) => current === null,
    'No archive shows whether this was replaced',
    'Draft again with --archive.',
  );
  if (isCut)
    raise('The annex does not list every figure.', 'Enclose the list that impact saves with --output FILE.xlsx.');
  raise('A report that was never archived was not searched.', 'Run audit with the filing calendar to find any.');
  return points;
}
