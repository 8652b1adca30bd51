import { checkFindings } from '../../evidence/checks/check-notices.js';
import { nameOf } from '../../format/address.js';
import type { BundleSummary, Check, Notice, StoredTrace, ValidationSummary } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import type { StoredAnswers } from '../../format/stored-answers.js';
import { FigureReview } from './figure-review.js';

/** A check that counts against the filing, with the finding that says so. */
export interface AdverseCheck {
  check: Check;
  finding: Notice;
}

export const isWaived = ({ check }: AdverseCheck): boolean => check.waivers.length > 0;

export interface Readiness {
  summary: BundleSummary;
  validation: ValidationSummary;
  figures: FigureReview;
  checks: AdverseCheck[];
  /** How many checks gave no result, because they were skipped, not executed or not reported. */
  unrun: number;
}

/** Whoever wants to know the paths and marts, which are too many to keep. */
export interface PathListener {
  notePath(path: StoredTrace): void;
  noteCell(cell: string, martTable: string): void;
}

function adverseChecks({ reports }: ValidationSummary): AdverseCheck[] {
  const all = reports.flatMap(({ checks }) => checks);
  const adverse = all.flatMap((check) => checkFindings(check).map((finding) => ({ check, finding })));
  return [...new Map(adverse.map((one) => [one.finding.message, one])).values()];
}

function unrunChecks({ reports, checks_without_result: unreported }: ValidationSummary): number {
  const applying = reports.flatMap(({ checks }) => checks).filter(({ relevance }) => relevance === 'applies');
  return (
    unreported.length + applying.filter(({ outcome }) => outcome === 'skipped' || outcome === 'not_executed').length
  );
}

/** What there is to look at before filing. It reads every fact and every trace once. */
export async function readReadiness(answers: StoredAnswers, listener: PathListener): Promise<Readiness> {
  const figures = new FigureReview();
  const packs = new Set<string>();
  let lastKind: unknown;
  for await (const fact of answers.facts()) {
    const { kind } = fact;
    figures.add(fact);
    if (kind === lastKind) continue;
    lastKind = kind;
    packs.add(kind.trace.member);
    if (kind.detail.mart_source) listener.noteCell(nameOf(kind), kind.detail.mart_source.table);
  }
  for (const member of packs)
    for (const trace of (await answers.document(member, 'trace-pack')).traces) listener.notePath(trace);
  const validation = await answers.document(MEMBERS.validation, 'validation-summary');
  const summary = await answers.document(MEMBERS.summary, 'summary');
  return { summary, validation, figures, checks: adverseChecks(validation), unrun: unrunChecks(validation) };
}
