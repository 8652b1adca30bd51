import { canonicalJson } from '../../base/json.js';
import { addressOf, nameOf } from '../../format/address.js';
import type { AnswerReader } from '../../format/answer-reader.js';
import { traitsOf } from '../../format/codes.js';
import type { AdjustmentEntry, CellAnswer, Notice, SealedResponse } from '../../format/generated/types.js';
import { WITHHELD } from '../../format/withheld.js';
import { allowedCheck, allowedQuality } from './allowed-checks.js';
import {
  allowedAdjustments,
  allowedDefinition,
  allowedFact,
  allowedMart,
  allowedRecomputation,
} from './allowed-figure.js';
import { allowedControls, allowedRun, allowedRunLog, allowedSource, allowedStep } from './allowed-lineage.js';
import { allowedReconciliations } from './allowed-reconciliations.js';
import { only } from './only.js';
import { withOwnBranches } from './own-branches.js';
import { Screen } from './screen.js';
import { columnsOf, type FactIdentity, storedFacts, valuesAmong } from './unrelated.js';
import { withheldFrom } from './withheld-places.js';

export type { FactIdentity };

export interface DisclosedResponse extends SealedResponse {
  /** Where something was left out or blanked, such as `answer.runs[].sql`. */
  withheld: string[];
}

type IsShown = (entry: AdjustmentEntry) => boolean;

export function tablesOf({ lineage_chain: chain, sources, mart_source: mart }: CellAnswer): Set<string> {
  const onPath = [...chain, ...chain.flatMap(({ inputs }) => inputs), ...sources, ...(mart ? [mart] : [])];
  return new Set(onPath.map(({ table }) => table));
}

function allowedAnswer(answer: CellAnswer, isShown: IsShown, screen: Screen): CellAnswer {
  const { approvals, receipt, reconciliations, reconciliation_table: table } = answer;
  const tables = tablesOf(answer);
  return {
    xbrl_fact: allowedFact(answer.xbrl_fact),
    mart_source: answer.mart_source && allowedMart(answer.mart_source, screen),
    ...(answer.recomputation && { recomputation: allowedRecomputation(answer.recomputation, screen) }),
    lineage_status: answer.lineage_status,
    lineage_chain: answer.lineage_chain.map((step) => allowedStep(step, screen)),
    sources: answer.sources.map(allowedSource),
    runs: answer.runs.map((run) => allowedRun(run, tables)),
    run_log: answer.run_log && allowedRunLog(answer.run_log, screen),
    business_definition: answer.business_definition && allowedDefinition(answer.business_definition, screen),
    quality_evidence: allowedQuality(answer.quality_evidence, screen),
    validator_messages: answer.validator_messages.map((check) => allowedCheck(check, screen)),
    security_controls: answer.security_controls && allowedControls(answer.security_controls),
    adjustments: allowedAdjustments(answer.adjustments, isShown, screen),
    ...(reconciliations && { reconciliations: allowedReconciliations(reconciliations, screen) }),
    ...(table && { reconciliation_table: only(table, ['status', 'member']) }),
    approvals: {
      ...only(approvals, ['status', 'identity', 'member']),
      entries: approvals.entries.map((one) =>
        only(one, ['role', 'by', 'at', 'filing_sha256', 'covers', 'after_submission']),
      ),
    },
    receipt: {
      ...only(receipt, ['status', 'format', 'names_filing_by', 'member']),
      ...only(receipt, ['stated_status', 'stated_reference', 'stated_time']),
    },
  };
}

/** Every gap and finding keeps its code. Its words are kept only where the table of codes allows that. */
function allowedResponse(response: SealedResponse, isShown: IsShown, screen: Screen): SealedResponse {
  const answer = allowedAnswer(withOwnBranches(response.answer), isShown, screen);
  const subjects = tablesOf(answer).add(nameOf(answer.xbrl_fact));
  const hidesAdjustment = answer.adjustments.entries.length < response.answer.adjustments.entries.length;
  const hidesReconciliation = answer.reconciliations?.length !== response.answer.reconciliations?.length;
  const isOfHidden = (code: string): boolean =>
    (hidesAdjustment && code.startsWith('ADJUSTMENT_')) || (hidesReconciliation && code.startsWith('RECONCILIATION_'));
  const allowedNotice = ({ code, subject, message, remedy }: Notice): Notice => {
    const quotable = traitsOf(code).quotable && !isOfHidden(code);
    const quoted = (text: string): string => (quotable ? screen.prose(text) : WITHHELD);
    const about = subjects.has(subject) ? subject : quoted(subject);
    return { code, subject: about, message: quoted(message), remedy: quoted(remedy) };
  };
  return {
    query: response.query,
    answer,
    gaps: response.gaps.map(allowedNotice),
    findings: response.findings.map(allowedNotice),
  };
}

/** Runs `work` twice. The first time only notes the amounts that it asks about, so the filing is read once at most. */
async function screened<Result>(
  answers: AnswerReader,
  responses: readonly SealedResponse[],
  related: readonly FactIdentity[],
  work: (screen: Screen) => Result,
): Promise<Result> {
  const asked = responses.map(({ answer }) => withOwnBranches(answer));
  const shown = await storedFacts(answers, [...asked.map(({ xbrl_fact }) => xbrl_fact), ...related]);
  const columns = await columnsOf(answers, asked, shown);
  const amounts = new Set<string>();
  const note = (amount: string): boolean => {
    amounts.add(amount);
    return false;
  };
  work(new Screen({ ...columns, isValue: note }));
  return work(new Screen({ ...columns, isValue: await valuesAmong(answers, amounts, shown) }));
}

/**
 * Cuts answers down to what a letter or an extract may disclose. It copies only the fields that are listed here, so a
 * new one stays out until it is added. It never rewords: text is kept or becomes `WITHHELD`, an amount is kept or
 * becomes null, and an item is kept or left out. `related` are the other facts that may be shown, such as components.
 */
export async function disclose(
  answers: AnswerReader,
  responses: readonly SealedResponse[],
  related: readonly FactIdentity[] = [],
): Promise<DisclosedResponse[]> {
  const placeOf = (fact: FactIdentity): string => addressOf(fact) + canonicalJson(fact.keys);
  const shown = new Set([...responses.map(({ answer }) => answer.xbrl_fact), ...related].map(placeOf));
  const isShown: IsShown = ({ cell, keys }) => shown.has(placeOf({ cell, datapoint: cell, concept: null, keys }));
  const cut = await screened(answers, responses, related, (screen) =>
    responses.map((whole) => ({ whole, allowed: allowedResponse(whole, isShown, screen) })),
  );
  return cut.map(({ whole, allowed }) => ({ ...allowed, withheld: withheldFrom(whole, allowed) }));
}

/** The members whose names hold an unrelated cell's value or mart column. */
export function tellingMembers(
  answers: AnswerReader,
  responses: readonly SealedResponse[],
  related: readonly FactIdentity[],
  members: readonly string[],
): Promise<string[]> {
  const named = members.filter((member) => member.startsWith('data/sources/'));
  const fileNameOf = (member: string): string => member.split('/').slice(3).join('/');
  return screened(answers, responses, related, (screen) => named.filter((one) => screen.givesAway(fileNameOf(one))));
}
