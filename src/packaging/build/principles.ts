import { distinct } from '../../base/collections.js';
import { counted } from '../../base/wording.js';
import type { Listing } from '../../evidence/source.js';
import { SOURCES } from '../../evidence/sources.js';
import { traitsOf } from '../../format/codes.js';
import type { BundleSummary, Notice, PrincipleIndex } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';

interface Principle {
  number: number;
  name: string;
  /** What the principle covers and no bundle can show. */
  beyond: string;
}

const PRINCIPLES: Principle[] = [
  {
    number: 1,
    name: 'Governance',
    beyond: "Board oversight and independent validation of the bank's framework",
  },
  {
    number: 2,
    name: 'Data architecture and IT infrastructure',
    beyond: 'The systems upstream of the recorded origins, and continuity planning',
  },
  {
    number: 3,
    name: 'Accuracy and integrity',
    beyond: 'Whether the ledger and the other reports are themselves right',
  },
  {
    number: 4,
    name: 'Completeness',
    beyond: 'Whether the sources hold all material risk data of the group',
  },
  {
    number: 5,
    name: 'Timeliness',
    beyond: 'The speed of aggregation under stress',
  },
  {
    number: 6,
    name: 'Adaptability',
    beyond: 'The ability to produce new reports on request',
  },
  {
    number: 7,
    name: 'Accuracy of reports',
    beyond: 'Whether the method is the one that the regulation prescribes',
  },
  {
    number: 11,
    name: 'Distribution',
    beyond: 'Who received the report, and whether the defined policies were applied',
  },
];

/** Points from each BCBS 239 principle to the evidence that bears on it. It scores nothing. */
export function principleIndex({ evidence, gaps, findings, coverage }: BundleSummary): PrincipleIndex {
  const untraced = coverage.cells - coverage.cells_traced;
  return {
    notice: `An index to evidence, not an assessment. The principles concern a bank's practices, and one filing's bundle shows only a part of them. ${MEMBERS.summary} explains each code.`,
    principles: PRINCIPLES.map(({ number, name, beyond }) => {
      const states = evidence.flatMap((state) => {
        const { principles }: Listing = SOURCES[state.kind].listing;
        const what = principles[number];
        return what ? { ...state, what } : [];
      });
      const codesIn = (notices: Notice[]): string[] =>
        distinct(notices.map(({ code }) => code))
          .filter((code) => traitsOf(code).principles.includes(number))
          .sort();
      return {
        number,
        name,
        evidence: states
          .filter(({ state }) => state === 'supplied' || state === 'partly_supplied')
          .map(({ what, members }) => ({ what, members })),
        missing: [
          ...states
            .filter(({ state }) => state !== 'supplied')
            .map(({ what, state }) => `${what}: ${state.replace('_', ' ')}.`),
          ...(number === 2 && untraced > 0 ? [`A full trace of ${counted(untraced, 'filed cell')}.`] : []),
          `${beyond}: beyond what a bundle shows.`,
        ],
        gap_codes: codesIn(gaps),
        finding_codes: codesIn(findings),
      };
    }),
  };
}
