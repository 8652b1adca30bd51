import { join } from 'node:path';
import { cellDirectory, coverageOf } from '../build/cell-directory.js';
import { absenceGaps, evidenceStates } from '../build/evidence-states.js';
import { FactDetails } from '../build/fact-details.js';
import { FactSpool } from '../build/fact-spool.js';
import { type Interpretation, interpret, mappingOf } from '../build/interpret.js';
import { writeNamedResponses } from '../build/named-responses.js';
import { NoticeList } from '../build/notice-list.js';
import { Payload } from '../build/payload.js';
import { principleIndex } from '../build/principles.js';
import { type FiledFacts, readFacts } from '../build/read-facts.js';
import { anchorGaps, lineageSnapshot } from '../build/snapshot.js';
import { writeFacts } from '../build/write-facts.js';
import { writeTraces } from '../build/write-traces.js';
import type { PayloadFile } from '../bundle/write-bag.js';
import { glossaryDocument } from '../catalog/catalog.js';
import { approvalEvidence } from '../controls/approvals.js';
import { receiptEvidence } from '../controls/receipt.js';
import type { EvidenceSet } from '../model/evidence-set.js';
import type { BundleSummary, TraceCommon } from '../model/generated/types.js';
import { MEMBERS } from '../model/members.js';
import { mergeRemarks, type Remarks } from '../model/notices.js';
import { packageFile } from '../model/package-files.js';
import { StoredAnswers } from '../query/stored-answers.js';
import { readExcerpt } from '../report/excerpt.js';
import { prepareReport, type Report } from '../report/report.js';
import { writeWorkbook } from '../report/workbook.js';

export interface BuiltPayload {
  summary: BundleSummary;
  /** In the order of the ZIP. */
  files: PayloadFile[];
  report: Report;
}

/** Every question starts from these, so they lie in the ZIP's tail, which is read first. */
const LAST: string[] = [MEMBERS.cells, MEMBERS.dependencies, MEMBERS.summary, MEMBERS.index];

/** What every answer from the bundle repeats. */
function commonAnswer(evidence: Interpretation, { filing, series, ofWhole }: FiledFacts): TraceCommon {
  const { statements, gaps } = evidence.collection;
  const approvals = approvalEvidence({
    approvals: statements.approvals,
    filingSha256: filing.sha256,
    submittedAt: statements.submitted_at_assumed ? null : statements.submitted_at,
    member: MEMBERS.collection,
  });
  const receipt = receiptEvidence(evidence.receipt, { filingSha256: filing.sha256, filingName: filing.name });
  const missing = new NoticeList().add([
    ...gaps.map((entry) => entry.gap),
    ...absenceGaps(evidenceStates(evidence)),
    ...anchorGaps(evidence, series.referenceDate),
    ...evidence.checks.gaps,
    ...evidence.catalog.gaps,
  ]);
  return {
    xbrl_file: filing.name,
    xbrl_sha256: filing.sha256,
    member: filing.member,
    approvals: approvals.approvals,
    receipt: receipt.receipt,
    ...mergeRemarks([{ gaps: missing.list() }, ofWhole, approvals, receipt]),
  };
}

async function writePayload(facts: FiledFacts, evidence: Interpretation, payload: Payload): Promise<BuiltPayload> {
  const { kinds, series } = facts;
  const [gaps, findings] = [new NoticeList(), new NoticeList()];
  const note = (remarks: Remarks): void => {
    gaps.add(remarks.gaps);
    findings.add(remarks.findings);
  };
  const common = commonAnswer(evidence, facts);
  for (const remarks of [common, facts, evidence.checks, evidence.catalog]) note(remarks);

  const traces = await writeTraces(new Set(kinds.flatMap(({ entry }) => entry ?? [])), evidence, common, {
    payload,
    note,
  });
  const details = new FactDetails(kinds, evidence, traces);
  for (const kind of kinds) note(details.remarksOn(kind));
  const parts = await writeFacts(facts, traces, details, { payload, note });
  const snapshot = lineageSnapshot(evidence, kinds, traces, series.referenceDate);
  for (const remarks of [details.registerRemarks(), snapshot]) note(remarks);

  const cells = cellDirectory(kinds, traces);
  const summary: BundleSummary = {
    entity: series.entity,
    module: series.module,
    reference_date: series.referenceDate,
    submission_id: evidence.collection.statements.submission_id,
    reason: evidence.collection.statements.reason,
    status: gaps.list().length === 0 ? 'complete' : 'partial',
    filing: facts.filing,
    facts: facts.count,
    coverage: coverageOf(cells, kinds),
    evidence: evidenceStates(evidence),
    gaps: gaps.list(),
    findings: findings.list(),
  };
  await payload.compact(MEMBERS.cells, 'cell-directory', { cells });
  await payload.compact(MEMBERS.dependencies, 'dependencies', { traces: traces.dependencies });
  await payload.compact(MEMBERS.index, 'fact-index', { parts });
  await payload.indented(MEMBERS.summary, 'summary', summary);
  await payload.indented(MEMBERS.snapshot, 'lineage-snapshot', snapshot);
  await payload.indented(MEMBERS.validation, 'validation-summary', evidence.checks.summary);
  await payload.indented(MEMBERS.glossary, 'glossary', glossaryDocument(evidence.catalog));
  await payload.indented(MEMBERS.principles, 'bcbs-239-index', principleIndex(summary));
  const answers = new StoredAnswers(payload);
  await writeNamedResponses(answers, kinds, payload);
  const excerpt = await readExcerpt(answers, cells);
  await writeWorkbook(payload.pathOf(MEMBERS.workbook), excerpt);
  payload.include(MEMBERS.workbook);
  payload.include(MEMBERS.readme, packageFile('templates/report/README.txt'));
  payload.includeSchemas(['collection', 'request', 'taxonomy', 'fact-part']);
  const files = payload.files.toSorted((a, b) => LAST.indexOf(a.path) - LAST.indexOf(b.path));
  return { summary, files, report: await prepareReport(excerpt, evidence.collection.statements) };
}

/** Works out every answer from the evidence set and adds them to its folder. It uses no network and no clock. */
export async function buildPayload(set: EvidenceSet, progress?: (step: string) => void): Promise<BuiltPayload> {
  const payload = new Payload(set.folder);
  for (const member of new Set([...set.collection.files.map((file) => file.member), MEMBERS.collection]))
    payload.include(member);
  const spool = new FactSpool(join(set.folder, 'facts.spool'));
  try {
    progress?.('Reading the facts');
    const mapping = await mappingOf(set);
    const facts = await readFacts(set, mapping, spool);
    progress?.('Tracing the cells');
    return await writePayload(facts, await interpret(set, mapping, facts.series.referenceDate), payload);
  } finally {
    spool.close();
  }
}
