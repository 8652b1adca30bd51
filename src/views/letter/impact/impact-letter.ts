import pMap from 'p-map';
import { PARALLEL_READS } from '../../../archive/chain.js';
import { distinct, groupsOf } from '../../../base/collections.js';
import { EvidenceError } from '../../../base/errors.js';
import { compareText } from '../../../base/json.js';
import { counted, grouped, joined } from '../../../base/wording.js';
import type { Impact, ImpactDataset } from '../../../format/generated/types.js';
import { MEMBERS } from '../../../format/members.js';
import { StoredAnswers } from '../../../format/stored-answers.js';
import type { ImpactSearch } from '../../../questions/impact/impact.js';
import { untracedCells } from '../../impact-wording.js';
import { Citations, citedBundle } from '../citations.js';
import { recordName, submissionDate } from '../filing-names.js';
import type { Letter } from '../letter.js';
import { entityText, inWords, longDate, plainTable } from '../prose.js';
import { clearView, coverageView, isWithin, kindsView, type Report, shortName } from './coverage.js';
import { ListedFigures, rangesText } from './listed-figures.js';
import { impactPoints, ownerOf } from './points.js';
import { type Filing, hasOutcome, searchedReports } from './searched-filings.js';

/** Longer tables go to the annex, so that the letter stays at about a page. */
const MOST_FILINGS_IN_LETTER = 10;
const MOST_FIGURES_IN_LETTER = 4;
const MOST_TEMPLATES = 8;

/** A name that no bundle knows may be misspelled, so no letter may say that nothing depends on it. */
function datasetOf({ dataset, gaps, candidates }: Impact): ImpactDataset {
  if (dataset) return dataset;
  const reasons = gaps.map(({ message, remedy }) => `${message} ${remedy}`);
  throw new EvidenceError('USAGE', `No letter was drafted. ${reasons.join(' ')}`, { candidates });
}

function datasetView(dataset: ImpactDataset) {
  const { table, column, feed } = dataset;
  const kind = table.includes('/') ? 'file' : 'table';
  return {
    name: joined([column && `the field “${column}” of`, `the ${feed ? 'feed' : kind}`, plainTable(table)], ' '),
    full: table,
    files: feed && counted(feed.length, 'file or table', 'files or tables'),
    column,
  };
}

async function filingRow(filing: Filing, number: number, figures: ListedFigures, citations: Citations) {
  const { info, cells, possible, current, lookBack } = filing;
  const bundle = await filing.open();
  const cite = citations.from(await citedBundle(bundle, recordName(info)));
  figures.add(number, filing, await new StoredAnswers(bundle).document(MEMBERS.cells, 'cell-directory'));
  const unknown = possible.length + untracedCells(filing).length;
  return {
    number,
    entity: entityText(info.series.entity),
    report: shortName(info.series.module),
    date: longDate(info.series.referenceDate),
    submitted: submissionDate(info),
    replaced: current === false,
    depending: grouped(cells.length),
    // Where the lineage itself is in doubt, so is every figure that is not listed.
    unknown: filing.isLoose || filing.laterStarts.length > 0 ? null : grouped(unknown),
    allOthers: cells.length > 0,
    lookBack,
    cite: bundle.members.includes(MEMBERS.impact) ? cite(MEMBERS.impact) : cite(MEMBERS.dependencies, MEMBERS.cells),
  };
}

function verdictView(reports: readonly Report[]) {
  const affected = reports.filter(hasOutcome('depends'));
  const doubtful = reports.filter((report) => !affected.includes(report) && hasOutcome('doubtful')(report));
  const clear = reports.length - affected.length - doubtful.length;
  const replaced = affected.filter((report) =>
    report.every((one) => one.outcome !== 'depends' || one.current === false),
  );
  return {
    affected: affected.length > 0 && counted(affected.length, 'report'),
    isOne: affected.length === 1,
    allWithin: affected.every(isWithin),
    within: affected.filter(isWithin).length,
    onlyReplaced: replaced.length,
    doubtful: doubtful.length > 0 && counted(doubtful.length, 'report'),
    further: counted(doubtful.length, 'further report'),
    clear: clear > 0 && counted(clear, 'report'),
  };
}

/** Why some filings cannot be ruled out as a whole, with their numbers. */
function doubtsView(filings: readonly Filing[]) {
  const numbersOf = (test: (filing: Filing) => boolean): string =>
    rangesText(filings.flatMap((filing, at) => (test(filing) ? at + 1 : [])));
  return {
    loose: numbersOf(({ isLoose }) => isLoose),
    later: numbersOf(({ laterStarts }) => laterStarts.length > 0),
    starts: inWords(distinct(filings.flatMap(({ laterStarts }) => laterStarts.map(plainTable)))),
  };
}

/**
 * The letter on which filings drew on a table, file or column. It names figures and gives no amounts.
 * `scope` says what the person who drafts it may see, if that is not the whole archive.
 */
export async function impactLetter(search: ImpactSearch, scope: string | null = null): Promise<Letter> {
  const { impact } = search;
  const dataset = datasetOf(impact);
  const reports = searchedReports(search);
  const isClear = (report: Report): boolean => report.every(({ outcome }) => outcome === 'clear');
  const filings = reports.filter((report) => !isClear(report)).flat();

  const citations = new Citations();
  const listedFigures = new ListedFigures();
  const rows = await pMap(filings, (filing, at) => filingRow(filing, at + 1, listedFigures, citations), PARALLEL_READS);
  const { templates, ...figures } = listedFigures.view();
  const about = datasetView(dataset);
  const view = {
    ...coverageView(impact, reports),
    ...figures,
    dataset: about,
    isPartOfArchive: scope !== null,
    verdict: verdictView(reports),
    doubts: doubtsView(filings),
    tables: [...groupsOf(rows, ({ entity }) => entity)].map(([entity, own]) => ({ entity, rows: own })),
    hasReplaced: rows.some(({ replaced }) => replaced),
    hasDoubts: figures.doubtful.rows.length > 0 || rows.some(({ unknown }) => unknown === null),
    filingsInLetter: rows.length <= MOST_FILINGS_IN_LETTER,
    figuresInLetter: figures.dependent.rows.length <= MOST_FIGURES_IN_LETTER,
    templates: templates.length <= MOST_TEMPLATES ? inWords(templates) : null,
    kinds: kindsView(reports),
    clear: clearView(reports.filter(isClear)),
  };

  const latest = filings
    .filter(({ outcome }) => outcome === 'depends')
    .sort((a, b) => compareText(a.info.submittedAt, b.info.submittedAt))
    .at(-1);
  const owner = latest ? await ownerOf(dataset, latest) : null;
  const isCut = Boolean(figures.dependent.more || figures.doubtful.more);
  return {
    subject: `Reports that draw on ${about.name}`,
    templates: { body: 'reply/impact/letter', annex: 'reply/impact/annex' },
    view,
    points: impactPoints({ impact, filings: reports.flat(), owner, scope, isCut }),
    citations,
  };
}
