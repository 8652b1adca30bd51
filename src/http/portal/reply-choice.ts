import { nameOf } from '../../format/address.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { findFact } from '../../questions/trace/find-fact.js';
import { parseWhere } from '../../questions/trace/where.js';
import { ChoiceView, figureKey, figureOf } from '../../views/portal/choice-view.js';
import { headingView } from '../../views/portal/register-view.js';
import type { Opened, Question, Route } from '../route.js';

export function choiceView({ choice, address }: Question, { entry }: Opened): ChoiceView {
  return new ChoiceView(headingView(entry).reference, choice.figures(entry.id), address);
}

/** A button of a page, sent by POST. It changes only the browser's cookie. */
interface Action extends Omit<Route, 'answer'> {
  act(question: Question): Promise<void>;
}

export const CHOICE_ACTIONS: Action[] = [
  {
    path: '/reply/add',
    required: ['bundle', 'cell'],
    optional: ['where'],
    repeated: ['where'],
    async act({ given, open, choice }) {
      const { bundle } = await open(given.one('bundle'));
      const query = { text: given.one('cell'), where: parseWhere(given.all('where')) };
      const { kind, keys, line } = (await findFact(new StoredAnswers(bundle), query)).fact;
      const figure = figureOf(nameOf(kind), keys, line);
      const chosen = choice.figures(bundle.id);
      if (!chosen.map(figureKey).includes(figureKey(figure))) choice.save(bundle.id, [...chosen, figure]);
    },
  },
  {
    // Without a cell, it removes all.
    path: '/reply/remove',
    required: ['bundle'],
    optional: ['cell', 'where'],
    repeated: ['where'],
    async act({ given, open, choice }) {
      const { bundle } = await open(given.one('bundle'));
      const cell = given.maybe('cell');
      const removed = cell && figureKey({ cell, where: given.all('where') });
      choice.save(bundle.id, removed ? choice.figures(bundle.id).filter((one) => figureKey(one) !== removed) : []);
    },
  },
];
