import { grouped, joined, keysText } from '../../base/wording.js';
import { nameOf } from '../../format/address.js';
import type { CellAnswer, SealedResponse } from '../../format/generated/types.js';
import { columnName } from '../../format/lineage-wording.js';
import { fields, filedValue, shortened } from '../display.js';
import { adjustmentText, comparisonText } from '../evidence-wording.js';
import { ADJUSTMENTS, NOT_MAPPED, reconciliationOf } from '../statuses.js';
import { checkView } from './checks-view.js';
import { noticesView } from './notices-view.js';
import { printScale } from './print-scale.js';
import { traceView } from './trace-view.js';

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
