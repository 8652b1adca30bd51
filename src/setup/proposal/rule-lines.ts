import { counted, grouped, joined, listed } from '../../base/wording.js';
import type { ProposedRule } from '../../format/generated/types.js';
import { commentText, quoted } from '../yaml-text.js';

/** What speaks for a rule, and against it. */
export function ruleText({ cells, cells_explained: explained, doubt, also_fits: rivals }: ProposedRule): string {
  const differing = `; the export differs from the filing for ${grouped(cells - explained)}`;
  const verdicts = {
    values_only: `Only equal values speak for this (${counted(cells, 'cell')}), which may be a coincidence.`,
    names_only: `The names fit ${counted(cells, 'cell')}, but no amount other than 0 agrees. Check the export's date and scale.`,
    none: `Explains ${counted(explained, 'cell')}${explained < cells ? differing : ''}.`,
  };
  return joined([verdicts[doubt ?? 'none'], rivals.length > 0 && `${listed(rivals, 3)} fits as well.`], ' ');
}

/** A rule in doubt is a comment, so that it claims nothing. */
export function ruleLines(rule: ProposedRule): string[] {
  const where = Object.entries(rule.where).map(([column, value]) => `${quoted(column)}: ${quoted(value)}`);
  const parts = [
    `cell: ${quoted(rule.cell)}`,
    `source_table: ${quoted(rule.source_table)}`,
    `source_column: ${quoted(rule.source_column)}`,
    where.length > 0 && `where: {${where.join(', ')}}`,
  ];
  return [`  # ${commentText(ruleText(rule))}`, `${rule.doubt ? '#' : ''}  - {${joined(parts)}}`];
}
