import { distinct } from '../../base/collections.js';
import { counted } from '../../base/wording.js';
import { traitsOf } from '../../format/codes.js';
import type { BundleSummary, EvidenceKind, Notice, PrincipleIndex } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';

interface Principle {
  number: number;
  name: string;
  evidence: Partial<Record<EvidenceKind, string>>;
  /** What the principle covers and no bundle can show. */
  beyond: string;
}

const PRINCIPLES: Principle[] = [
  {
    number: 1,
    name: 'Governance',
    evidence: {
      approvals: 'Sign-off of the filed bytes',
      glossary: 'Owners of terms and tables',
      adjustments: 'Makers and checkers of manual adjustments',
    },
    beyond: "Board oversight and independent validation of the bank's framework",
  },
  {
    number: 2,
    name: 'Data architecture and IT infrastructure',
    evidence: {
      lineage: 'Column lineage as of the filing',
      mapping: 'The mart column behind each cell',
      glossary: 'Definitions of the reported figures',
    },
    beyond: 'The systems upstream of the recorded origins, and continuity planning',
  },
  {
    number: 3,
    name: 'Accuracy and integrity',
    evidence: {
      validation: 'Checks on the data and their outcomes',
      run_log: 'Control totals as the pipeline reported them',
      adjustments: 'Manual adjustments',
    },
    beyond: 'Reconciliation with the general ledger',
  },
  {
    number: 4,
    name: 'Completeness',
    evidence: {
      run_log: 'Row counts and rejections, stage by stage',
      lineage: 'The filters that drop rows',
      mapping: 'Which filed cells are mapped',
    },
    beyond: 'Whether the sources hold all material risk data of the group',
  },
  {
    number: 5,
    name: 'Timeliness',
    evidence: { lineage: 'When each run started and ended', receipt: "The supervisor's receipt" },
    beyond: 'The speed of aggregation under stress',
  },
  {
    number: 6,
    name: 'Adaptability',
    evidence: {
      mapping: 'Cells that can be asked about one by one',
      lineage: 'The cells that depend on each source column',
    },
    beyond: 'The ability to produce new reports on request',
  },
  {
    number: 7,
    name: 'Accuracy of reports',
    evidence: {
      mart_values: 'Filed values reconciled with the marts',
      validation: "The filing's validation",
      taxonomy: 'The cell of each filed fact',
    },
    beyond: 'Whether the method is the one that the regulation prescribes',
  },
  {
    number: 11,
    name: 'Distribution',
    evidence: {
      policies: 'Access policies as defined',
      glossary: 'Personal-data tags',
      receipt: "The supervisor's receipt",
    },
    beyond: 'Who received the report, and whether the defined policies were applied',
  },
];

/** Points from each BCBS 239 principle to the evidence that bears on it. It scores nothing. */
export function principleIndex({ evidence, gaps, findings, coverage }: BundleSummary): PrincipleIndex {
  const untraced = coverage.cells - coverage.cells_traced;
  return {
    notice: `An index to evidence, not an assessment. The principles concern a bank's practices, and one filing's bundle shows only a part of them. ${MEMBERS.summary} explains each code.`,
    principles: PRINCIPLES.map(({ number, name, evidence: wanted, beyond }) => {
      const states = evidence.flatMap((state) =>
        wanted[state.kind] ? { ...state, what: wanted[state.kind] ?? '' } : [],
      );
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
