import { distinct, groupsOf } from '../../base/collections.js';
import { nameOf } from '../../format/address.js';
import type { DirectoryCell, SealedResponse, StoredTrace, TracePack } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { mergeRemarks, type Remarks } from '../../format/notices.js';
import { respond } from '../../format/respond.js';
import type { StoredAnswers } from '../../format/stored-answers.js';
import { checksStatus } from '../sections/checks.js';
import type { ColumnEvidence } from '../sections/section.js';
import type { Status } from '../statuses.js';
import { FactSheets } from '../workbook/fact-sheets.js';
import { TraceSheets } from '../workbook/trace-sheets.js';
import { CellListing } from './cell-listing.js';

const MOST_PAGES = 200;
// Once the workbook is full, a part of an open table costs 1 MB of reading for a cell or two of the report.
const MOST_THIN_PARTS = 8;
const THIN_CELLS = 200;

/** What the report needs for the page of one mart column, or of the facts that have none. */
export interface ColumnPage extends Remarks {
  id: number;
  martColumn: string | null;
  evidence: ColumnEvidence;
  /** Where the column feeds a single fact. */
  response: SealedResponse | undefined;
}

export type Excerpt = Awaited<ReturnType<typeof readExcerpt>>;

async function readFacts(answers: StoredAnswers, sheets: FactSheets, listing: CellListing): Promise<void> {
  let thin = 0;
  for (const part of (await answers.document(MEMBERS.index, 'fact-index')).parts) {
    if (sheets.cells.cut) {
      const cells = listing.wantedIn(part);
      if (cells === 0 || (cells < THIN_CELLS && ++thin > MOST_THIN_PARTS)) continue;
    }
    for (const fact of await answers.factsOfPart(part.member)) {
      sheets.add(fact);
      listing.add(fact);
    }
  }
}

/** The traces that get a page, in order: those of figures with findings, then as their cells are listed. */
function pagedTraces({ cells }: CellListing): number[] {
  const adverse = cells.filter(({ rows }) => rows.some((row) => row.adverse));
  return distinct([...adverse, ...cells].map(({ cell }) => cell.trace)).slice(0, MOST_PAGES);
}

function columnEvidence(trace: StoredTrace, { runs, common }: TracePack) {
  const own = {
    runs: trace.runs.flatMap((at) => runs[at] ?? []),
    approvals: common.approvals,
    receipt: common.receipt,
  };
  return { evidence: { ...trace, ...own }, ...mergeRemarks([trace, common]) };
}

async function readTraces(answers: StoredAnswers, sheets: TraceSheets, listing: CellListing) {
  const { traces } = await answers.document(MEMBERS.dependencies, 'dependencies');
  const names = new Map(traces.map(({ id, table, column }) => [id, table === null ? null : `${table}.${column}`]));
  const pages = new Map<number, ColumnPage | undefined>(pagedTraces(listing).map((id) => [id, undefined]));
  const checks = new Map<number, Status>();
  let common: TracePack['common'] | undefined;
  for (const [member, held] of groupsOf(traces, (trace) => trace.member)) {
    if (sheets.lineage.cut && !held.some(({ id }) => pages.has(id))) continue;
    const pack = await answers.document(member, 'trace-pack');
    common = pack.common;
    if (!sheets.lineage.cut) sheets.addRuns(pack);
    for (const trace of pack.traces) {
      const [{ id }, martColumn = null] = [trace, names.get(trace.id)];
      checks.set(id, checksStatus(trace.quality_evidence));
      if (martColumn && !sheets.lineage.cut) sheets.add(martColumn, trace);
      if (!pages.has(id)) continue;
      const fact = listing.soleFacts.get(id);
      const response =
        fact && (await respond(answers, { fact, duplicates: [] }, { text: nameOf(fact.kind), where: fact.keys }));
      pages.set(id, { id, martColumn, response, ...columnEvidence(trace, pack) });
    }
  }
  if (!common) throw answers.unreadable(`${MEMBERS.dependencies} lists no trace`);
  return { common, checks, martColumns: names, pages: [...pages.values()].flatMap((page) => page ?? []) };
}

/**
 * As much of a payload as the workbook and the report show, in one pass that reads no further.
 * `cells` is the content of data/facts/cells.json, which can be too large to be worth parsing again.
 */
export async function readExcerpt(answers: StoredAnswers, cells: readonly DirectoryCell[]) {
  const [factSheets, traceSheets, listing] = [new FactSheets(), new TraceSheets(), new CellListing(cells)];
  await readFacts(answers, factSheets, listing);
  return {
    factSheets,
    traceSheets,
    listing,
    ...(await readTraces(answers, traceSheets, listing)),
    summary: await answers.document(MEMBERS.summary, 'summary'),
    validation: await answers.document(MEMBERS.validation, 'validation-summary'),
  };
}
