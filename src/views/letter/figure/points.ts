import { groupsOf } from '../../../base/collections.js';
import { counted, joined } from '../../../base/wording.js';
import { nameOf } from '../../../format/address.js';
import { traitsOf } from '../../../format/codes.js';
import type { CellAnswer, Notice, ResponseBundle, SealedResponse } from '../../../format/generated/types.js';
import { mayCarryAmount } from '../../../format/roles.js';
import { Owners } from '../../remarks/owners.js';
import { ownersText } from '../../sections/definition.js';
import { standingOf } from '../../statuses.js';
import type { Point } from '../letter.js';
import { plainTable } from '../prose.js';
import { checksOn, exceptionText, isAdverse } from './checks.js';
import type { FigureView } from './figure.js';
import { quotable } from './filed.js';
import type { OwnPath } from './own-path.js';
import { ownedAt, ownerOf } from './systems.js';

/** The letter and the points below say these in their own words. */
const SAID = new Set([
  ...['CHECK_FAILED', 'CHECK_ERRORED', 'CHECK_WARNED', 'FILING_NOT_VALIDATED', 'TERM_NOT_LINKED', 'CELLS_UNMAPPED'],
  ...[
    'MART_MISMATCH',
    'RECOMPUTATION_DIFFERS',
    'RECONCILIATION_UNEXPLAINED',
    'APPROVAL_OTHER_FILING',
    'RECEIPT_REJECTED',
  ],
]);

/** These are about how a dbt project is kept, and not about what it computed. */
const HOUSEKEEPING = new Set([
  'HARD_CODED_RELATION',
  'LAYER_BREAK',
  'UNDECLARED_READER',
  'ORPHAN_MODEL',
  'MODEL_SQL_UNREAD',
]);

/** A point, if its condition holds. */
type Candidate = [holds: unknown, text: string, action: string, owner?: string | null];

const holding = (candidates: Candidate[], about: string | null, owner: string | null): Point[] =>
  candidates.flatMap(([holds, text, action, own = owner]) => (holds ? { owner: own, about, text, action } : []));

/** A notice's own words where they may be disclosed, and otherwise what its code means. */
function noticeText({ code, message, subject }: Notice): string {
  const meaning = traitsOf(code).meaning ?? `The evidence has a remark that this release does not know: ${code}`;
  const text = quotable(message);
  if (!text) return `${joined([meaning, quotable(subject) && `(${subject})`], ' ')}.`;
  return quotable(subject) && !text.includes(subject) ? `${subject}: ${text}` : text;
}

/** The grave findings that the letter has no sentence for. They must not vanish with the cover page. */
export function graveFindings({ findings }: SealedResponse): string[] {
  return findings.filter(({ code }) => traitsOf(code).severity === 'high' && !SAID.has(code)).map(noticeText);
}

function noticePoints({ answer, gaps, findings }: SealedResponse, path: OwnPath, about: string | null): Point[] {
  const owners = new Owners();
  owners.notePath(answer);
  if (answer.mart_source) owners.noteCell(nameOf(answer.xbrl_fact), answer.mart_source.table);
  const points = (notices: Notice[], action: string): Point[] =>
    notices
      .filter(({ code, subject }) => !SAID.has(code) && !HOUSEKEEPING.has(code) && !path.isAside(subject))
      .map((notice) => ({ owner: owners.of(notice.subject), about, text: noticeText(notice), action }));
  return [
    ...points(findings, 'Find the cause, and decide whether the letter must state it.'),
    ...points(gaps, 'Supply what is missing, if the request calls for it.'),
  ];
}

function checkPoints(answer: CellAnswer, path: OwnPath): Candidate[] {
  const { own, aside } = checksOn(answer, path);
  const doubted = path.undecided.length > 0 ? aside.filter(isAdverse) : [];
  return [
    ...[...own, ...answer.validator_messages].filter(isAdverse).map((check): Candidate => {
      const action =
        check.waivers.length > 0
          ? 'Confirm that the recorded acceptance may be quoted.'
          : 'Say what effect it had on the figure, and who accepted it.';
      return [
        true,
        `${exceptionText(check, answer)}.`,
        action,
        ownerOf(answer, check.tables[0] ?? answer.mart_source?.table),
      ];
    }),
    ...doubted.map(
      (check): Candidate => [
        true,
        `${exceptionText(check, answer)}, in data that may not reach the figure.`,
        'Say whether it does.',
        ownerOf(answer, check.tables[0]),
      ],
    ),
    [own.length === 0, 'No check of the data is recorded.', 'Describe the controls that applied.'],
  ];
}

function sourcePoints(answer: CellAnswer, path: OwnPath): Candidate[] {
  const tables = groupsOf(path.sources.filter(mayCarryAmount), ({ table }) => table);
  return [...tables].map(([table, [source]]) => [
    true,
    `The evidence begins at ${plainTable(table)}.`,
    'If asked, name the system in which this data is first captured.',
    ownerOf(answer, ownedAt(answer, path, source)),
  ]);
}

/** What to settle about one figure. A point falls to the owner of its mart unless it names another. */
export function figurePoints(response: SealedResponse, path: OwnPath, view: FigureView, about: string | null): Point[] {
  const { answer } = response;
  const { filed, method, components, sources, recomputed, checks, systems } = view;
  const { mart, adjustments } = filed;
  const definer = ownersText(answer.business_definition?.owners ?? []) || null;
  const knowsAdjustments =
    adjustments.status.listed || adjustments.status.none_listed || adjustments.status.declared_none;
  const candidates: Candidate[] = [
    [
      mart?.result.mismatch,
      `The filed figure differs from the reporting data by ${mart?.difference}.`,
      'Explain it, and decide whether to resubmit.',
    ],
    [
      mart?.result.not_comparable || mart?.result.unknown,
      'The figure could not be compared with the reporting data.',
      'Compare the two.',
    ],
    [
      !mart,
      'The cell is not linked to any reporting data, so the evidence does not explain it.',
      'Describe the calculation and its data.',
    ],
    [
      components?.isUnexplained,
      `The components differ from the figure by ${components?.difference}.`,
      'Explain the difference.',
    ],
    [
      components && !components.complete,
      'Not every component was matched to a filed cell.',
      'Add the missing amounts, if they may be disclosed.',
    ],
    [
      recomputed.status.differs,
      'Recomputing from the source data gave another value.',
      'Explain it, and decide whether to resubmit.',
    ],
    [
      recomputed.status.not_recomputable,
      'The figure could not be recomputed from the exports that were kept.',
      'If asked, supply the exports that the evidence report names for this cell.',
    ],
    [
      sources.undecided || sources.possible,
      'The evidence leaves open whether some sources reach this figure.',
      'Confirm which do, and say so under “Source data”.',
    ],
    [
      mart && !method.isTraced,
      'The recorded steps do not reach the source data column by column.',
      'Describe the rest.',
    ],
    [
      adjustments.doubtful || !knowsAdjustments,
      'The evidence does not settle whether the figure was adjusted by hand.',
      'State whether it was.',
    ],
    [
      components?.positiveDeductions.length,
      `These components are deductions by their names, yet were reported as positive: ${components?.positiveDeductions.join('; ')}.`,
      'Check their signs: the letter shows them.',
    ],
    ...checks.reconciliations.map(
      ({ outcome, against }): Candidate => [
        !outcome.agrees && !outcome.explained,
        `The reconciliation with ${against} is not settled.`,
        'Explain what remains.',
      ],
    ),
    ...checkPoints(answer, path),
    [
      !method.definition,
      'The letter gives no definition, since the evidence has none that it may quote.',
      'Add one with its legal basis, if asked.',
      definer,
    ],
    [
      method.definition && !method.definition.references,
      'The definition names no legal basis.',
      'Add it, if asked.',
      definer,
    ],
    [mart && !systems.owners, 'No owner of the data is recorded.', 'Name the owner, if asked.'],
    ...sourcePoints(answer, path),
  ];
  return [
    ...holding(candidates, about, ownerOf(answer, answer.mart_source?.table)),
    ...noticePoints(response, path, about),
  ];
}

/** What to settle about the file and its version. */
export function filingPoints(
  bundle: ResponseBundle,
  { quality_evidence: { filing }, approvals, receipt }: CellAnswer,
): Point[] {
  const later = bundle.later_versions?.length ? ` (later versions: ${bundle.later_versions.join(', ')})` : '';
  const exceptions = filing.exceptions.length + filing.more_exceptions;
  const candidates: Candidate[] = [
    [
      bundle.current === false,
      `This version is ${standingOf(false, bundle.kind)}${later}.`,
      'Confirm that it is the one asked about.',
    ],
    [bundle.current === null, 'The archive was not consulted.', 'Confirm that no later version exists.'],
    [bundle.lineage_caveat, bundle.lineage_caveat ?? '', 'Have the steps and sources in the letter confirmed.'],
    [
      filing.verdict !== 'passed',
      'The evidence does not show that the file passed an XBRL validation.',
      'Say how the file was validated.',
    ],
    [
      exceptions > 0,
      `The XBRL validation reported ${counted(exceptions, 'rule')} with an error or a warning.`,
      'Check whether they bear on this request.',
    ],
    [approvals.entries.length === 0, 'No sign-off is recorded.', 'Say who prepared and who approved the file.'],
    [
      receipt.status !== 'supplied',
      'No acknowledgement of receipt is recorded.',
      'Add its reference, if there is one.',
    ],
    [
      receipt.status === 'supplied' && !receipt.names_filing_by,
      'The receipt does not name this file.',
      'Confirm that it belongs to it.',
    ],
  ];
  return holding(candidates, null, null);
}

/** A point that holds for every figure is made once. */
export function merged(figures: readonly Point[][]): Point[] {
  const keyOf = ({ owner, text, action }: Point): string => JSON.stringify([owner, text, action]);
  return [...groupsOf(figures.flat(), keyOf).values()].map((alike) => {
    const named = [...new Set(alike.map(({ about }) => about))];
    return { ...alike[0], about: named.length === figures.length ? null : joined(named, '; ') };
  });
}
