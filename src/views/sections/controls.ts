import { distinct, groupsOf } from '../../base/collections.js';
import { capitalised, joined, listed, wordsFor } from '../../base/wording.js';
import type { ApprovalEntry, ReceiptEvidence } from '../../format/generated/types.js';
import { clockTime, type Field } from '../display.js';
import { COVERS, statusFor } from '../statuses.js';
import { ownersText } from './definition.js';
import { type ColumnEvidence, type Section, sentence } from './section.js';

const NAMINGS = { sha256: 'It names this filing by its hash.', file_name: 'It names this filing by file name only.' };
const NO_OWNER = 'No owner';
const OWNER_UNKNOWN = 'Owner unknown';
const BRIEF_OWNERS = 6;

/** The sentences about personal data and access that the short form leaves out. It shows every other one. */
const ROUTINE =
  /^(No (IBAN|access policies|catalog entries|column on)|Names and other|Not classified|A specific access|Table policies say|Tagged as personal data in a table)/;

export function receiptText(receipt: ReceiptEvidence): string {
  if (receipt.status !== 'supplied') return capitalised(wordsFor({ not_supplied: 'Not supplied.' }, receipt.status));
  const { stated_status: stated, stated_reference: reference, stated_time: time, names_filing_by: by } = receipt;
  const said = joined(['Supplied', stated && `stating “${stated}”`, reference && `reference ${reference}`, time]);
  return `${said}. ${by ? capitalised(wordsFor(NAMINGS, by)) : 'It was not found to name this filing.'}`;
}

function approvalField({ role, by, at, after_submission, covers }: ApprovalEntry): Field {
  return {
    name: capitalised(role),
    text: joined([by, at ? clockTime(at) : 'no time given', after_submission && 'after the submission']),
    status: statusFor(COVERS, covers),
  };
}

const security: Section<ColumnEvidence> = ({ security_controls: controls }) => {
  if (!controls) return null;
  const { summary, tables } = controls;
  const owned = groupsOf(tables, ({ owners }) => (owners ? ownersText(owners) || NO_OWNER : OWNER_UNKNOWN));
  return {
    title: 'Owners, personal data and access',
    blocks: [
      ...[...owned].map(([name, own]) => sentence(`${name}: ${joined(distinct(own.map(({ table }) => table)))}`)),
      ...summary.map((text) => sentence(text, { quiet: true })),
    ],
    members: tables.flatMap(({ member, access }) => [member, ...access.members]),
    brief: () => {
      const owners = [...owned].map(([name, own]) => ({
        name,
        text: listed(distinct(own.map(({ table }) => table)), 2),
      }));
      const isUnowned = ({ name }: Field): number => Number(name === NO_OWNER || name === OWNER_UNKNOWN);
      const shown = owners.length > BRIEF_OWNERS ? owners.toSorted((a, b) => isUnowned(b) - isUnowned(a)) : owners;
      const others = shown.slice(BRIEF_OWNERS).map(({ name }) => name);
      const notable = summary.filter((text) => !ROUTINE.test(text));
      return {
        blocks: [
          { type: 'fields', fields: shown.slice(0, BRIEF_OWNERS) },
          others.length > 0 && sentence(`Other owners: ${listed(others)}.`),
          ...notable.map((text) => sentence(text)),
        ],
        omits: notable.length < summary.length && 'what is known of personal data and access',
      };
    },
  };
};

const approved: Section<ColumnEvidence> = ({ approvals: { entries, member } }) => ({
  title: 'Approvals',
  blocks: [
    { type: 'fields', fields: entries.map(approvalField) },
    entries.length > 0
      ? sentence('The request asserts these names. Nobody was authenticated.', { quiet: true })
      : sentence('Not supplied.'),
  ],
  members: [member],
});

const received: Section<ColumnEvidence> = ({ receipt }) => ({
  title: 'Receipt',
  blocks: [sentence(receiptText(receipt))],
  members: [receipt.member],
});

export const CONTROL_SECTIONS = [security, approved, received];
