import { join } from 'node:path';
import { packageFile } from '../../base/package-files.js';
import type { PayloadFile } from '../../bundle/write-bag.js';
import { glossaryDocument } from '../../evidence/catalog/catalog.js';
import type { BundleSummary, NeededExport } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { TemplateNames } from '../../format/template-names.js';
import { readExcerpt } from '../../views/excerpt/excerpt.js';
import { prepareReport, type Report } from '../../views/report/report.js';
import { writeWorkbook } from '../../views/workbook/workbook.js';
import { cellDirectory, directoryMarts } from './cell-directory.js';
import { commonAnswer } from './common-answer.js';
import { FactDetails } from './fact-details.js';
import { FactSpool } from './fact-spool.js';
import { FiledNames } from './filed-names.js';
import { type Interpretation, interpret, mappingOf } from './interpret.js';
import { mappedRows } from './mapped-rows.js';
import { mappedAddresses, writeNamedResponses } from './named-responses.js';
import { neededExports } from './needed-exports.js';
import { RemarkList } from './notice-list.js';
import { Payload } from './payload.js';
import { principleIndex } from './principles.js';
import { type FiledFacts, readFacts } from './read-facts.js';
import { type BuildInput, type Recomputed, recomputed } from './recomputed.js';
import { lineageSnapshot } from './snapshot.js';
import { bundleSummary } from './summary.js';
import { writeFacts } from './write-facts.js';
import { writeTraces } from './write-traces.js';

type Evidence = Interpretation & { recomputed: Recomputed | undefined };

export interface BuiltPayload {
  summary: BundleSummary;
  /** In the order of the ZIP. */
  files: PayloadFile[];
  report: Report;
  /** Empty unless `listsExports` is set. */
  exportsNeeded: NeededExport[];
}

interface BuildOptions {
  progress?: (step: string) => void;
  /** Also work out which exports recomputing would need. */
  listsExports?: boolean;
}

/** Every question starts from these, so they lie in the ZIP's tail, which is read first. */
const LAST: string[] = [MEMBERS.cells, MEMBERS.dependencies, MEMBERS.impact, MEMBERS.summary, MEMBERS.index];

/** Writes what questions are answered from: the traces, the facts, their indexes and the documents about the whole. */
async function writeAnswers(facts: FiledFacts, evidence: Evidence, payload: Payload) {
  const { kinds } = facts;
  const remarks = new RemarkList();
  const lineageRemarks = new RemarkList();
  const common = commonAnswer(evidence, facts);
  remarks.note(common, facts, evidence.checks, evidence.catalog);

  const traces = await writeTraces(mappedRows(kinds), evidence, common, { payload, remarks, lineageRemarks });
  const details = new FactDetails(kinds, facts.spool, evidence, traces, evidence.recomputed?.verdicts);
  for (const kind of kinds) remarks.note(details.remarksOn(kind));
  const filedNames = new FiledNames(facts.names);
  const partsWithFindings = new Set<string>();
  const parts = await writeFacts(facts, traces, details, { payload, remarks, filedNames, partsWithFindings });
  const snapshot = lineageSnapshot(evidence, facts, traces, lineageRemarks.list());
  remarks.note(details.registerRemarks(), snapshot, { gaps: evidence.recomputed?.gaps ?? [], findings: [] });

  const cells = cellDirectory(kinds, traces, new TemplateNames(facts.names));
  const glossary = glossaryDocument(evidence.catalog);
  const marts = await directoryMarts(traces, new StoredAnswers(payload), glossary.terms.length > 0);
  const summary = bundleSummary(facts, evidence, cells, remarks.list());
  if (evidence.recomputed) summary.coverage.facts_reproduced = details.reproduced;
  const directory = { cells, marts, ...filedNames.stored() };
  await payload.compact(MEMBERS.cells, 'cell-directory', directory);
  await payload.compact(MEMBERS.impact, 'impact-index', traces.impact.index(cells));
  await payload.compact(MEMBERS.index, 'fact-index', { parts });
  await payload.indented(MEMBERS.summary, 'summary', summary);
  await payload.indented(MEMBERS.snapshot, 'lineage-snapshot', snapshot);
  if (evidence.recomputed) await payload.indented(MEMBERS.recomputation, 'recomputation', evidence.recomputed.plan);
  await payload.indented(MEMBERS.validation, 'validation-summary', evidence.checks.summary);
  await payload.indented(MEMBERS.glossary, 'glossary', glossary);
  await payload.indented(MEMBERS.principles, 'bcbs-239-index', principleIndex(summary));
  return { summary, directory, partsWithFindings, traces: traces.all.map(({ reference }) => reference) };
}

/** Reads the evidence and writes the answers. The lineage graph, which can be large, is not held beyond this. */
async function answer(set: BuildInput, payload: Payload, { progress, listsExports }: BuildOptions) {
  const spool = new FactSpool(join(set.folder, 'facts.spool'));
  try {
    progress?.('Reading the facts');
    const mapping = await mappingOf(set);
    const facts = await readFacts(set, mapping, spool);
    progress?.('Tracing the cells');
    const interpreted = await interpret(set, mapping, facts);
    const evidence = { ...interpreted, recomputed: await recomputed(set, facts, interpreted) };
    const written = await writeAnswers(facts, evidence, payload);
    const { kinds } = facts;
    return { ...written, kinds, exportsNeeded: listsExports ? neededExports(kinds, evidence) : [] };
  } finally {
    spool.close();
  }
}

/** Works out every answer from the evidence set and adds them to its folder. It uses no network and no clock. */
export async function buildPayload(set: BuildInput, options: BuildOptions = {}): Promise<BuiltPayload> {
  const payload = new Payload(set.folder);
  for (const member of new Set([...set.collection.files.map((file) => file.member), MEMBERS.collection]))
    payload.include(member);
  const { summary, exportsNeeded, ...written } = await answer(set, payload, options);

  const answers = new StoredAnswers(payload);
  await writeNamedResponses(answers, written.kinds, payload);
  const excerpt = await readExcerpt(answers, { ...written, payload, named: mappedAddresses(written.kinds).named });
  await writeWorkbook(payload.pathOf(MEMBERS.workbook), excerpt);
  payload.include(MEMBERS.workbook);
  payload.include(MEMBERS.readme, packageFile('templates/report/README.txt'));
  payload.includeSchemas(['collection', 'request', 'taxonomy', 'fact-part', 'trace-pack', 'dependencies']);
  const files = payload.files.toSorted((a, b) => LAST.indexOf(a.path) - LAST.indexOf(b.path));
  return { summary, files, exportsNeeded, report: await prepareReport(excerpt, set.collection.statements) };
}
