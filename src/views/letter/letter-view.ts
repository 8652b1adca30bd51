import { joined } from '../../base/wording.js';
import type { CellAnswer, ResponseBundle, SealedResponse, Statements } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { moduleText } from '../../format/module-names.js';
import { clockTime } from '../display.js';
import { COVERS, standingOf, VERDICTS } from '../statuses.js';
import type { Cite } from './citations.js';
import { figureView } from './figure-view.js';
import { openPoints } from './open-points.js';
import { flag, flagIn, longDate } from './prose.js';

export interface LetterEvidence {
  bundle: ResponseBundle;
  statements: Statements;
  responses: [SealedResponse, ...SealedResponse[]];
  /** The members that hold the responses' gaps and findings. */
  members: string[];
}

/** A supplement keeps the earlier version's time. The letter states a date only if the cited request gives the same. */
function submissionDates(bundle: ResponseBundle, statements: Statements) {
  const dateIn = (stated: Pick<Statements, 'submitted_at' | 'submitted_at_assumed'>): string | null =>
    stated.submitted_at_assumed ? null : longDate(stated.submitted_at);
  const registered = dateIn(bundle);
  const requested = dateIn(statements);
  return { registered, requested, agree: registered === requested };
}

function filingPart({ quality_evidence: { filing, member }, approvals, receipt }: CellAnswer, cite: Cite) {
  return {
    validation: {
      verdict: flagIn(VERDICTS, filing.verdict),
      exceptions: filing.exceptions.length + filing.more_exceptions,
      cite: cite(member, ...filing.reports.map((report) => report.member)),
    },
    approvals: approvals.entries.map(({ role, by, at, covers }) => ({
      role,
      by,
      at: at && clockTime(at),
      covers: flagIn(COVERS, covers),
    })),
    approvalsCite: cite(approvals.member),
    receipt: receipt.status === 'supplied' && { ...receipt, cite: cite(receipt.member) },
  };
}

export function letterView({ bundle, statements, responses, members }: LetterEvidence, cite: Cite) {
  const [{ answer }] = responses;
  const [, code = bundle.entity, scope = null] = /^(.+)\.(CON|IND)$/.exec(bundle.entity) ?? [];
  const points = openPoints(responses);
  return {
    ...bundle,
    module: moduleText(bundle.module),
    entityCode: code,
    scope: flag(scope),
    kind: flag(bundle.kind),
    date: longDate(bundle.reference_date),
    submitted: submissionDates(bundle, statements),
    standing: bundle.current === false && standingOf(bundle.current, bundle.kind),
    standingUnknown: bundle.current === null,
    laterVersions: joined((bundle.later_versions ?? []).map(String)),
    file: answer.xbrl_fact.xbrl_file,
    filingCite: cite(answer.xbrl_fact.member, MEMBERS.collection),
    several: responses.length > 1,
    figures: responses.map((response, at) => figureView(response.answer, at + 1, cite)),
    ...filingPart(answer, cite),
    points,
    pointsCite: points.length > 0 ? cite(...members) : null,
  };
}
