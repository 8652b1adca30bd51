import { distinct } from '../../base/collections.js';
import { present } from '../../base/wording.js';
import { nameOf } from '../../format/address.js';
import type { CellAnswer } from '../../format/generated/types.js';
import { cellWithKeys } from '../display.js';
import { BRIDGE_SECTIONS } from './bridge.js';
import { CHECK_SECTIONS } from './checks.js';
import { CONTROL_SECTIONS } from './controls.js';
import { DEFINITION_SECTIONS } from './definition.js';
import { FIGURE_SECTIONS } from './figure.js';
import { LINEAGE_SECTIONS } from './lineage.js';
import { NAME_SECTIONS } from './names.js';
import { RECOMPUTATION_SECTIONS } from './recomputation.js';
import { RECONCILIATION_SECTIONS } from './reconciliations.js';
import { RUN_SECTIONS } from './runs.js';
import type { Block, ColumnEvidence, Part, Section } from './section.js';

// Each file lists its own sections, so a new field or section is a change to that file alone.
const COLUMN_SECTIONS = [
  ...DEFINITION_SECTIONS,
  ...LINEAGE_SECTIONS,
  ...CHECK_SECTIONS,
  ...RUN_SECTIONS,
  ...CONTROL_SECTIONS,
];

const ANSWER_SECTIONS = [
  ...FIGURE_SECTIONS,
  ...RECOMPUTATION_SECTIONS,
  ...BRIDGE_SECTIONS,
  ...RECONCILIATION_SECTIONS,
  ...NAME_SECTIONS,
  ...COLUMN_SECTIONS,
];

/** A part as the layouts get it. */
export type WordedPart = Omit<Part, 'blocks' | 'members' | 'brief'> & { blocks: Block[]; members: string[] };

function hasContent(block: Part['blocks'][number]): block is Block {
  if (!block) return false;
  if (block.type === 'fields') return block.fields.length > 0;
  if (block.type === 'list') return block.items.length > 0;
  return block.type !== 'table' || block.rows.length > 0;
}

function partsOf<Answer>(sections: readonly Section<Answer>[], answer: Answer): Part[] {
  return sections.flatMap((section) => section(answer) ?? []).filter(({ blocks }) => blocks.some(hasContent));
}

function worded({ brief: _, ...part }: Part): WordedPart {
  return { ...part, blocks: part.blocks.filter(hasContent), members: distinct(present(...part.members)) };
}

/** The whole answer about one fact, in words. */
export const answerParts = (answer: CellAnswer): WordedPart[] => partsOf(ANSWER_SECTIONS, answer).map(worded);

/** The answer in short, and what that leaves out. */
export function briefParts(answer: CellAnswer): { parts: WordedPart[]; omitted: string[] } {
  const briefs = partsOf(ANSWER_SECTIONS, answer).map((part) => ({ omits: null, ...part, ...part.brief?.() }));
  return {
    parts: briefs.map(worded).filter(({ blocks }) => blocks.length > 0),
    omitted: present(...briefs.map(({ omits }) => omits)),
  };
}

/** What is the same for every fact of a mart column, in words. */
export const columnParts = (evidence: ColumnEvidence): WordedPart[] => partsOf(COLUMN_SECTIONS, evidence).map(worded);

/** The fact that an answer is about. */
export function answerHeading({ xbrl_fact: fact, business_definition: definition }: CellAnswer) {
  return {
    name: cellWithKeys(nameOf(fact), fact.keys),
    label: fact.label ?? definition?.display_name ?? null,
  };
}
