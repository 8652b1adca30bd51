import { subtract } from '../../base/decimal.js';
import type {
  AdjustmentEntry,
  AdjustmentEvidence,
  Bridge,
  BusinessDefinition,
  CatalogOwner,
  MartSource,
  Recomputation,
  XbrlFact,
} from '../../format/generated/types.js';
import { only } from './only.js';
import type { Screen } from './screen.js';

export function allowedFact(fact: XbrlFact): XbrlFact {
  const { names } = fact;
  return {
    ...only(fact, ['cell', 'cell_basis', 'other_cells', 'keys', 'datapoint', 'concept', 'dimensions', 'label']),
    ...(names && { names: only(names, ['table', 'row', 'column', 'sheet', 'row_path', 'column_path', 'keys']) }),
    ...only(fact, ['value', 'unit', 'decimals', 'template', 'xbrl_file', 'xbrl_sha256', 'location', 'member']),
    duplicates: fact.duplicates.map((duplicate) => only(duplicate, ['value', 'decimals', 'location'])),
  };
}

export function allowedMart(mart: MartSource, screen: Screen): MartSource {
  return {
    ...only(mart, ['table', 'column', 'where', 'value', 'scale', 'reconciliation', 'reason', 'member', 'line']),
    ...only(mart, ['adjustment_total', 'expected', 'difference', 'tolerance']),
    hint: screen.prose(mart.hint),
  };
}

/** An entry that may mean another fact is left out, and so is one to a cell that is not shown. */
export function allowedAdjustments(
  adjustments: AdjustmentEvidence,
  isShown: (entry: AdjustmentEntry) => boolean,
  screen: Screen,
): AdjustmentEvidence {
  const isAllowed = (entry: AdjustmentEntry): boolean =>
    entry.match === 'exact' || entry.match === 'other_cell' || (entry.match === 'flows_in' && isShown(entry));
  return {
    ...only(adjustments, ['status', 'member']),
    entries: adjustments.entries.filter(isAllowed).map((entry) => ({
      ...only(entry, ['cell', 'keys', 'amount', 'currency', 'maker', 'checker', 'at', 'match', 'line']),
      reason: screen.prose(entry.reason),
    })),
  };
}

/** One hidden step could be worked out from the others, so a bridge shows all its amounts or only its counts. */
function allowedBridge(bridge: Bridge, value: string | null, screen: Screen): Bridge | undefined {
  const isAnyValue = (amounts: (string | null)[]): boolean => amounts.filter((one) => screen.isValue(one)).length > 0;
  const hidden = isAnyValue([bridge.total, bridge.calculation, ...bridge.left_out.map(({ total }) => total)]);
  // A bridge without amounts still gives these two.
  if (isAnyValue([bridge.rest, value && bridge.rest && subtract(value, bridge.rest)])) return undefined;
  return {
    ...only(bridge, ['table', 'column', 'rows', 'counted_rows', 'rest', 'adjustments']),
    total: hidden ? null : bridge.total,
    calculation: hidden ? null : bridge.calculation,
    left_out: bridge.left_out.map((step) => ({
      ...only(step, ['step', 'rows']),
      reason: screen.code(step.reason),
      total: hidden ? null : step.total,
    })),
    reaching: bridge.reaching.map((table) => only(table, ['table', 'rows'])),
  };
}

export function allowedRecomputation(recomputation: Recomputation, screen: Screen): Recomputation {
  const { reason, assumptions, value } = recomputation;
  const bridge = recomputation.bridge && allowedBridge(recomputation.bridge, value, screen);
  return {
    ...only(recomputation, ['status', 'value', 'began_at', 'no_bridge', 'member']),
    reason: screen.prose(reason),
    ...(assumptions && { assumptions: assumptions.map((text) => screen.prose(text)) }),
    ...(bridge && { bridge }),
  };
}

export const allowedOwner = (owner: CatalogOwner): CatalogOwner =>
  only(owner, ['name', 'display_name', 'type', 'inherited']);

/** Related terms and candidates are the names of other figures. */
export function allowedDefinition(definition: BusinessDefinition, screen: Screen): BusinessDefinition {
  const { description } = definition;
  return {
    ...only(definition, ['lookup', 'linked_by', 'term', 'display_name', 'synonyms', 'status', 'version']),
    ...only(definition, ['updated_at', 'member']),
    ...(description && { description: { text: screen.prose(description.text), member: description.member } }),
    text: screen.prose(definition.text),
    legal_references: definition.legal_references.map((reference) => only(reference, ['name', 'url'])),
    owners: definition.owners.map(allowedOwner),
    related_terms: [],
    candidates: [],
  };
}
