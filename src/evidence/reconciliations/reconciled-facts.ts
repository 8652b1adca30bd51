import type { Fact, FactKind } from '../../format/fact.js';
import type { ReconciliationEvidence } from '../../format/generated/types.js';
import { mergeRemarks, type Remarks } from '../../format/notices.js';
import { factName } from '../fact-address.js';
import { type FactRows, factsFitted, placeRows } from '../fact-rows.js';
import { compareFact } from './compare.js';
import { contentOf, type ReconciliationRow, type Reconciliations } from './reconciliations.js';
import { mayBeMeantGap, otherPeriodGaps, remarksOnEntry, unmatchedGap } from './remarks.js';

/** `reconciliations` is left out where none were supplied. */
export interface Reconciled extends Partial<Remarks> {
  reconciliations?: ReconciliationEvidence;
}

/** The answers of the table of reconciliations. */
export interface ReconciledFacts {
  /** For every fact of a kind that no row is about. */
  ofKind(kind: FactKind): Reconciled;
  /** Null where no row is about the fact. */
  ofFact(fact: Fact): Reconciled | null;
  /** What the bundle as a whole must say of the table. */
  remarks: Partial<Remarks>;
}

/** `factsOf` gives the filed facts that some rows are about. */
export function reconciledFacts(
  supplied: Reconciliations,
  kinds: readonly FactKind[],
  factsOf: (rows: FactRows<ReconciliationRow>) => Fact[],
): ReconciledFacts {
  if (supplied.status !== 'read') {
    const { status } = supplied;
    const none = status === 'unreadable' ? { reconciliations: { status, entries: [], member: null } } : {};
    return { ofKind: () => none, ofFact: () => null, remarks: {} };
  }
  const { member } = supplied;
  const table = placeRows(supplied, kinds, contentOf);
  const fitted = factsFitted(table, factsOf(table));
  const isUnmatched = (row: ReconciliationRow): boolean => fitted.get(row) === 0;
  const unmatched = table.rows.filter(isUnmatched).map((row) => unmatchedGap(row, member));
  return {
    ofKind(kind) {
      const doubtful = [...table.rowsNaming(kind).filter(isUnmatched), ...table.undecidedFor(kind).flat()];
      if (doubtful.length === 0) return { reconciliations: { status: 'none_listed', entries: [], member } };
      return {
        reconciliations: { status: 'undetermined', entries: [], member },
        gaps: [mayBeMeantGap(doubtful, member)],
      };
    },
    ofFact(fact) {
      const matches = table.rowsAbout(fact).map((one) => ({ ...one, exact: one.exact && fitted.get(one.row) === 1 }));
      if (matches.length === 0) return null;
      const compared = compareFact(fact, matches, member);
      return {
        reconciliations: { status: 'listed', entries: compared.map(({ entry }) => entry), member },
        ...mergeRemarks(compared.map((one) => remarksOnEntry(one, factName(fact), fact.value))),
      };
    },
    remarks: { gaps: [...unmatched, ...otherPeriodGaps(supplied)], findings: supplied.findings },
  };
}
