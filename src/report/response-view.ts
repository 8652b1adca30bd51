import { nameOf } from '../model/address.js';
import type { AdjustmentEntry, CellAnswer, MartSource, SealedResponse } from '../model/generated/types.js';
import { columnName } from '../model/lineage-wording.js';
import { grouped, joined, keysText, words } from '../model/wording.js';
import { checkView } from './checks-view.js';
import { clockTime, fields, filedValue, shortened } from './display.js';
import { noticesView } from './notices-view.js';
import { printScale } from './print-scale.js';
import { ADJUSTMENTS, NOT_MAPPED, reconciliationOf } from './statuses.js';
import { traceView } from './trace-view.js';

export function adjustmentText({ amount, reason, maker, checker, at, match }: AdjustmentEntry): string {
  const people = `maker ${maker ?? 'not named'}, checker ${checker ?? 'not named'}`;
  const doubt = match === 'partial' && 'it may mean another fact';
  return `${grouped(amount)}: ${reason ?? 'no reason given'} (${joined([people, at && clockTime(at), doubt])})`;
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

function figureView({ xbrl_fact: fact, mart_source: mart, adjustments, validator_messages }: CellAnswer) {
  const place = ({ file, line }: typeof fact.location) => `${file}, line ${line}`;
  return {
    value: shortened(filedValue(fact.value, fact.unit), 2000),
    unit: fact.unit,
    filed: fields({
      Place: place(fact.location),
      'Also filed': fact.duplicates
        .map((one) => `${filedValue(one.value, fact.unit)} at ${place(one.location)}`)
        .join('; '),
      Identity: joined([fact.datapoint, fact.concept, keysText(fact.dimensions)]),
      Accuracy: fact.decimals && `decimals ${fact.decimals}`,
      Cell: fact.cell_basis !== 'taxonomy' && (fact.cell ? 'declared, not verified against a taxonomy' : 'not known'),
      'Also in': joined(fact.other_cells),
    }),
    member: fact.member,
    status: mart ? reconciliationOf(mart) : NOT_MAPPED,
    martValue: mart?.value ? grouped(mart.value) : null,
    mart: [
      ...fields({
        Column: mart ? columnName(mart) : 'The mapping names no mart column for this fact.',
        Comparison: mart && comparisonText(mart),
        Hint: mart?.hint,
        Adjustments: adjustments.entries.length === 0 && ADJUSTMENTS[adjustments.status],
      }),
      ...adjustments.entries.map((entry) => ({ name: 'Adjustment', text: adjustmentText(entry) })),
    ],
    martMembers: joined([mart?.member, adjustments.member]),
    messages: validator_messages.map((check) => checkView(check, 'this fact')),
  };
}

/** For `partials/response`, which shows one fact with all its evidence under an `h2`. */
export function responseView({ answer, gaps, findings }: SealedResponse) {
  const { xbrl_fact: fact } = answer;
  const view = {
    name: joined([nameOf(fact), keysText(fact.keys)], ' · '),
    label: fact.label ?? answer.business_definition?.display_name ?? null,
    figure: figureView(answer),
    notices: noticesView({ gaps, findings }),
    trace: traceView(answer),
  };
  return { ...view, scale: printScale(view) };
}
