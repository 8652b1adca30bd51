import { grouped, joined, keysText, words, wordsFor } from '../../base/wording.js';
import type { AdjustmentEntry, AdjustmentEvidence, MartSource, XbrlFact } from '../../format/generated/types.js';
import { columnName } from '../../format/lineage-wording.js';
import { amountParts, amountText } from '../amounts.js';
import { clockTime, fields } from '../display.js';
import { NOT_MAPPED, reconciliationOf } from '../statuses.js';
import { briefChecks, checkItem } from './checks.js';
import { type Block, type Section, sentence } from './section.js';

const CELL_BASES = { taxonomy: '', declared: 'declared, not verified against a taxonomy' };
const FILE_DETAILS = ['Location', 'Identity', 'Accuracy'];

export const ADJUSTMENTS: Record<AdjustmentEvidence['status'], string> = {
  listed: 'Listed in the register',
  none_listed: 'None listed in the register',
  undetermined: 'Not known: the register has rows that could not be tied to a fact',
  declared_none: 'Declared none',
  not_supplied: 'Not supplied: neither listed nor declared none',
  unreadable: 'The register could not be read',
};

export const locationText = ({ file, line }: { file: string; line: number }): string => `${file}, line ${line}`;

export const adjustmentsState = ({ status }: Pick<AdjustmentEvidence, 'status'>): string =>
  wordsFor(ADJUSTMENTS, status);

/** How an adjustment comes to be shown for a figure. It is empty where the register names that very figure. */
export function adjustmentMatchText({ cell, match }: AdjustmentEntry): string {
  const matches = {
    exact: '',
    other_cell: `entered for ${cell}, which shows the same datapoint`,
    flows_in: `entered for ${cell}, and declared to flow into this total`,
    partial: 'it may mean another fact',
  };
  return wordsFor(matches, match);
}

export function adjustmentText(entry: AdjustmentEntry): string {
  const { amount, currency, reason, maker, checker, at } = entry;
  const people = `maker ${maker ?? 'not named'}, checker ${checker ?? 'not named'}`;
  const circumstances = joined([people, at && clockTime(at), adjustmentMatchText(entry)]);
  return `${joined([grouped(amount), currency], ' ')}: ${reason ?? 'no reason given'} (${circumstances})`;
}

/** A mart value is in the fact's unit only where it is not scaled for filing. */
export function martMeasure({ scale }: MartSource, fact: Pick<XbrlFact, 'unit' | 'concept'>) {
  return scale === '1' ? fact : { unit: '' };
}

function comparisonText(mart: MartSource): string {
  return joined([
    mart.reason && words(mart.reason),
    mart.scale !== '1' && `scale ${grouped(mart.scale)}`,
    mart.adjustment_total && `adjustments ${grouped(mart.adjustment_total)}`,
    mart.difference && `filed less expected ${grouped(mart.difference)}`,
    mart.tolerance && `tolerance ${grouped(mart.tolerance)}`,
  ]);
}

const filed: Section = ({ xbrl_fact: fact }) => {
  const repeats = fact.duplicates.map((one) => `${amountText(one.value, fact)} at ${locationText(one.location)}`);
  const details = fields({
    Location: locationText(fact.location),
    'Also filed': joined(repeats, '; '),
    Identity: joined([fact.datapoint, fact.concept, keysText(fact.dimensions)]),
    Accuracy: fact.decimals && `decimals ${fact.decimals}`,
    Cell: fact.cell && fact.cell_basis ? wordsFor(CELL_BASES, fact.cell_basis) : 'not known',
    'Also in': joined(fact.other_cells),
  });
  const figure: Block = { type: 'figure', ...amountParts(fact.value, fact) };
  return {
    title: 'Filed',
    width: 'card',
    blocks: [figure, { type: 'fields', fields: details }],
    members: [fact.member],
    brief: () => ({
      blocks: [figure, { type: 'fields', fields: details.filter(({ name }) => !FILE_DETAILS.includes(name)) }],
      omits: 'the place in the file',
    }),
  };
};

const inTheMart: Section = ({ xbrl_fact: fact, mart_source: mart }) => ({
  title: 'In the mart',
  status: mart ? reconciliationOf(mart) : NOT_MAPPED,
  width: 'card',
  blocks: mart
    ? [
        mart.value ? { type: 'figure', ...amountParts(mart.value, martMeasure(mart, fact)) } : sentence('No value.'),
        {
          type: 'fields',
          fields: fields({
            Column: columnName(mart),
            Row: keysText(mart.where ?? {}),
            Comparison: comparisonText(mart),
            Hint: mart.hint,
          }),
        },
      ]
    : [sentence('The mapping names no mart column for this fact.')],
  members: [mart?.member],
});

const adjusted: Section = ({ adjustments }) => ({
  title: 'Adjustments',
  width: adjustments.entries.length > 0 ? 'full' : undefined,
  blocks: [
    adjustments.status !== 'listed' && sentence(`${adjustmentsState(adjustments)}.`),
    ...adjustments.entries.map((entry) => sentence(adjustmentText(entry))),
  ],
  members: [adjustments.member],
});

const validated: Section = ({ validator_messages: messages }) => ({
  title: 'What the validator said of this fact',
  width: 'full',
  blocks: [{ type: 'list', items: messages.map((check) => checkItem(check, null)) }],
  members: messages.map(({ member }) => member),
  brief: () => ({ blocks: briefChecks(messages.map((check) => ({ check, scope: null }))), omits: null }),
});

export const FIGURE_SECTIONS = [filed, inTheMart, adjusted, validated];
