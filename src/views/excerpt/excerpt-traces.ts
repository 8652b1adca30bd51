import { groupsOf } from '../../base/collections.js';
import { nameOf } from '../../format/address.js';
import type { StoredFact } from '../../format/answer-reader.js';
import type { SealedResponse, StoredTrace, TracePack } from '../../format/generated/types.js';
import { respond } from '../../format/respond.js';
import type { StoredAnswers } from '../../format/stored-answers.js';
import { marksView } from '../grid/grid-view.js';
import { answerParts, columnParts } from '../sections/sections.js';
import { answersSheet } from '../workbook/answers-sheet.js';
import { TraceSheets } from '../workbook/trace-sheets.js';
import type { Built } from './built.js';
import type { ExcerptFacts } from './excerpt-facts.js';

/** At most so many of the named facts have their whole evidence in the page itself, for want of scripts. */
const MOST_PLAIN_PAGES = 40;

function columnEvidence(trace: StoredTrace, { runs, common }: TracePack) {
  const own = trace.runs.flatMap((at) => runs[at] ?? []);
  return { ...trace, runs: own, approvals: common.approvals, receipt: common.receipt };
}

/** One pass over the traces, which reads no pack that neither the workbook nor the report's own text needs. */
export async function readTraces(
  answers: StoredAnswers,
  built: Built,
  facts: ExcerptFacts,
  answered: ReadonlySet<number>,
) {
  const sheets = new TraceSheets();
  const answerRows = answersSheet();
  const marks = new Map<StoredFact, ReturnType<typeof marksView>>();
  const responses = new Map<StoredFact, SealedResponse>();
  const martColumns = new Map(built.directory.marts?.map(({ trace, table, column }) => [trace, `${table}.${column}`]));
  const namedOfTrace = groupsOf(facts.named, ({ kind }) => kind.trace.id);
  const places = groupsOf(facts.named, ({ kind, keys }) => kind.address + JSON.stringify(keys));
  const paged = new Set([...places.values()].slice(0, MOST_PLAIN_PAGES).flat());
  const responseTo = (fact: StoredFact) =>
    respond(answers, { fact, duplicates: [] }, { text: nameOf(fact.kind), where: fact.keys });

  async function note(trace: StoredTrace, pack: TracePack): Promise<void> {
    const martColumn = martColumns.get(trace.id) ?? null;
    if (martColumn && !sheets.lineage.cut) sheets.add(martColumn, trace);
    for (const fact of namedOfTrace.get(trace.id) ?? []) {
      marks.set(fact, marksView(fact, trace));
      if (paged.has(fact)) responses.set(fact, await responseTo(fact));
    }
    if (!answered.has(trace.id)) return;
    const sole = facts.soleFacts.get(trace.id);
    const parts = sole ? answerParts((await responseTo(sole)).answer) : columnParts(columnEvidence(trace, pack));
    answerRows.addParts(martColumn, parts);
  }

  let common: TracePack['common'] | undefined;
  for (const [member, held] of groupsOf(built.traces, (trace) => trace.member)) {
    if (sheets.lineage.cut && !held.some(({ id }) => answered.has(id) || namedOfTrace.has(id))) continue;
    const pack = await answers.document(member, 'trace-pack');
    common = pack.common;
    if (!sheets.lineage.cut) sheets.addRuns(pack);
    for (const trace of pack.traces) await note(trace, pack);
  }
  if (!common) throw answers.unreadable('it has no trace');
  return { common, sheets, answers: answerRows.sheet, answered: answered.size, marks, responses };
}
