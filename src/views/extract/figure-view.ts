import { grouped, joined, keysText } from '../../base/wording.js';
import { nameOf } from '../../format/address.js';
import { traitsOf } from '../../format/codes.js';
import type { CellAnswer, ExtractedComponents, ExtractedFigure, Notice } from '../../format/generated/types.js';
import { WITHHELD } from '../../format/withheld.js';
import { amountText } from '../amounts.js';
import { sectionsView } from '../report/response-view.js';
import { answerHeading, answerParts, type WordedPart } from '../sections/sections.js';
import { withheldWords } from './withheld-words.js';

const ROLES: Record<string, string> = { numerator: 'Numerator', denominator: 'Denominator' };

function resultText({ result, difference, agrees }: ExtractedComponents): string {
  if (result === null) return 'Not every part is a filed number, so they are not put together here.';
  const given = `Put together, these filed values give ${grouped(result)}`;
  if (difference === '0') return `${given}, which is the filed figure.`;
  const within = agrees ? 'within' : 'more than';
  return `${given}. The filed figure differs by ${grouped(difference ?? '')}, which is ${within} the filed accuracy.`;
}

function componentsPart(components: ExtractedComponents): WordedPart {
  const rows = components.parts.map(({ role, sign, name, fact }) => [
    { text: fact?.label ?? name ?? 'An amount without a name' },
    { text: fact ? joined([nameOf(fact), keysText(fact.keys)]) : 'not a filed cell' },
    { text: joined([Object.hasOwn(ROLES, role) && ROLES[role], sign < 0 ? 'deducted' : role === 'term' && 'added']) },
    { text: fact ? amountText(fact.value, fact) : '' },
  ]);
  const columns = [{ header: 'Item' }, { header: 'Cell' }, { header: 'Part' }, { header: 'As filed', amount: true }];
  return {
    title: 'Made of',
    width: 'full',
    blocks: [
      { type: 'table', columns, rows },
      { type: 'text', text: resultText(components) },
    ],
    members: [],
  };
}

/** The sections say "not given" of a total that is null, and would offer SQL that is only a mark. */
function asShown({ answer, withheld }: ExtractedFigure): CellAnswer {
  const { run_log: log } = answer;
  const total = withheld.includes('answer.run_log.stages[].control_total') ? WITHHELD : null;
  return {
    ...answer,
    runs: answer.runs.map((run) => ({ ...run, sql: run.sql === WITHHELD ? null : run.sql })),
    run_log: log && {
      ...log,
      stages: log.stages.map((one) => ({ ...one, control_total: one.control_total ?? total })),
    },
  };
}

/** A remark whose words are withheld is told by what its code means. */
function asTold(notice: Notice): Notice {
  const { code, subject, message, remedy } = notice;
  const meaning = traitsOf(code).meaning?.replaceAll('`', '');
  const seeChecks = code.startsWith('CHECK_') && 'It is listed under Checks, with any waiver.';
  const told = joined(
    [meaning && `${meaning}.`, seeChecks || 'Its wording may concern other cells, and is withheld.'],
    ' ',
  );
  return {
    code,
    subject: subject === WITHHELD ? 'On this figure’s path' : subject,
    message: message === WITHHELD ? told : message,
    remedy: remedy === WITHHELD ? 'The remedy is in the original.' : remedy,
  };
}

/** For `partials/response`, with what was withheld. */
export function figureView(figure: ExtractedFigure) {
  const { answer, components, gaps, findings, withheld } = figure;
  const parts = [...(components ? [componentsPart(components)] : []), ...answerParts(asShown(figure))];
  return {
    ...answerHeading(answer),
    ...sectionsView(parts, { gaps: gaps.map(asTold), findings: findings.map(asTold) }),
    value: amountText(answer.xbrl_fact.value, answer.xbrl_fact),
    withheld: joined(withheldWords(withheld), '; '),
  };
}
