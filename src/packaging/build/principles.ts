import { distinct } from '../../base/collections.js';
import { counted } from '../../base/wording.js';
import type { BundleSummary, EvidenceKind, Notice, PrincipleIndex } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';

interface Principle {
  number: number;
  name: string;
  evidence: Partial<Record<EvidenceKind, string>>;
  /** The gaps and findings that bear on it. */
  codes: RegExp;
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
    codes: /^(APPROVAL_|ADJUSTMENT_(NO_CHECKER|SELF_CHECKED|INCOMPLETE)|WAIVER_|TABLE_UNOWNED|CATALOG_)/,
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
    codes:
      /^(COLUMNS_UNKNOWN|PRODUCER_|FILING_RUN_|MART_NOT_|MAPPING_|EMITTED_|EVENTS_|EARLIER_|READ_ORDER|LINEAGE_|TABLE_AMBIGUOUS|TERM_|GLOSSARY_|HARD_CODED|LAYER_|ORPHAN_|UNDECLARED_|MODEL_SQL|DBT_)/,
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
    codes: /^(CHECK|VALIDATION_|ADJUSTMENT_|TABLE_(STALE|REBUILT)|WRITE_|RUN_LOG_)/,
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
    codes: /^(CELLS_UNMAPPED|FACTS_WITHOUT_CELL|TEMPLATE_NOT_DECLARED|RUN_LOG_|KEY_COLUMNS)/,
    beyond: 'Whether the sources hold all material risk data of the group',
  },
  {
    number: 5,
    name: 'Timeliness',
    evidence: { lineage: 'When each run started and ended', receipt: "The supervisor's receipt" },
    codes: /^(TABLE_STALE|WRITE_FAILED|RECEIPT_|APPROVAL_AFTER)/,
    beyond: 'The speed of aggregation under stress',
  },
  {
    number: 6,
    name: 'Adaptability',
    evidence: {
      mapping: 'Cells that can be asked about one by one',
      lineage: 'The cells that depend on each source column',
    },
    codes: /^(CELLS_UNMAPPED|COLUMNS_UNKNOWN)/,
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
    codes:
      /^(MART_(MISMATCH|VALUE|PRECISION)|SCALE_|DUPLICATES_|VALUE_NOT|CHECK_|VALIDATION_|FILING_NAME|CELL_NOT_VERIFIED|TAXONOMY_)/,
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
    codes: /^(POLICIES_|TRINO_|RECEIPT_|DERIVED_)/,
    beyond: 'Who received the report, and whether the defined policies were applied',
  },
];

/** Points from each BCBS 239 principle to the evidence that bears on it. It scores nothing. */
export function principleIndex({ evidence, gaps, findings, coverage }: BundleSummary): PrincipleIndex {
  const untraced = coverage.cells - coverage.cells_traced;
  return {
    notice: `An index to evidence, not an assessment. The principles concern a bank's practices, and one filing's bundle shows only a part of them. ${MEMBERS.summary} explains each code.`,
    principles: PRINCIPLES.map(({ number, name, evidence: wanted, codes, beyond }) => {
      const states = evidence.flatMap((state) =>
        wanted[state.kind] ? { ...state, what: wanted[state.kind] ?? '' } : [],
      );
      const codesIn = (notices: Notice[]): string[] =>
        distinct(notices.map(({ code }) => code))
          .filter((code) => codes.test(code))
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
