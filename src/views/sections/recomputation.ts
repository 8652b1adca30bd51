import { capitalised, joined } from '../../base/wording.js';
import type { RecomputationStatus } from '../../format/generated/types.js';
import { amountText } from '../amounts.js';
import { fields } from '../display.js';
import { type Status, status, statusFor } from '../statuses.js';
import { martMeasure } from './figure.js';
import { type Section, sentence } from './section.js';

const STATUSES: Record<RecomputationStatus, Status> = {
  reproduced: status('good', 'Reproduced'),
  differs: status('bad', 'Differs'),
  not_recomputable: status('warn', 'Not recomputable'),
  not_supplied: status('none', 'No source data'),
};

export const recomputationStatus = (code: RecomputationStatus): Status => statusFor(STATUSES, code);

const recomputed: Section = ({ recomputation, mart_source: mart, xbrl_fact: fact }) => {
  if (!recomputation || recomputation.status === 'not_supplied') return null;
  const { value, reason, began_at: beganAt = [], assumptions = [] } = recomputation;
  const details = fields({
    Value: value && mart && amountText(value, martMeasure(mart, fact)),
    'Began at': joined(beganAt),
    Assumed: !reason && capitalised(joined(assumptions, '; ')),
  });
  return {
    title: 'Recomputed from the source data',
    width: 'card',
    status: recomputationStatus(recomputation.status),
    blocks: [sentence(reason), { type: 'fields', fields: details }],
    members: [recomputation.member],
  };
};

export const RECOMPUTATION_SECTIONS = [recomputed];
