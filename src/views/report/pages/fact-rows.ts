import { distinct } from '../../../base/collections.js';
import { joined } from '../../../base/wording.js';
import { nameOf } from '../../../format/address.js';
import type { StoredFact } from '../../../format/answer-reader.js';
import { detailOf } from '../../../format/answer-reader.js';
import type { TemplateNames } from '../../../format/template-names.js';
import { amountText } from '../../amounts.js';
import { shortened } from '../../display.js';
import { findingsOn, type marksView } from '../../grid/grid-view.js';
import { titleOf } from '../../remarks/titles.js';
import { martMeasure } from '../../sections/figure.js';
import { factAddress } from './address.js';

const MOST_TEXT = 300;

/** For `report/pages/rows`: a fact in a list. */
export function factRow(fact: StoredFact, marks: ReturnType<typeof marksView>, names: TemplateNames) {
  const { kind, keys, value } = fact;
  const { mart_source: mart } = detailOf(fact);
  const keyTexts = Object.values(keys).map((key) => names.member(key) ?? key);
  return {
    link: factAddress(fact),
    name: shortened(joined([nameOf(kind), ...keyTexts], ' · '), MOST_TEXT),
    label: shortened(kind.label ?? '', MOST_TEXT),
    findings: joined(distinct(findingsOn(fact).map(({ code }) => titleOf(code))), '. '),
    value: shortened(amountText(value, kind), MOST_TEXT),
    mart: mart?.value ? amountText(mart.value, martMeasure(mart, kind)) : '',
    marks,
  };
}
