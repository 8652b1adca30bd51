import { nameOf } from '../../../format/address.js';
import type { CellAnswer, RecomputationPlan, XbrlFact } from '../../../format/generated/types.js';
import { MEMBERS } from '../../../format/members.js';
import { StoredAnswers } from '../../../format/stored-answers.js';
import { type Components, componentsOf } from '../../../questions/components/components.js';
import type { ComparedFiling } from '../../../questions/diff/compared-filings.js';
import type { FigureChange } from '../../../questions/diff/figure-changes.js';
import { type Both, both } from '../../../questions/diff/table-change.js';
import { type DisclosedResponse, disclose } from '../../../questions/disclosure/disclose.js';
import { discloseText } from '../../../questions/disclosure/disclose-text.js';
import { Owners } from '../../remarks/owners.js';
import type { Cite } from '../citations.js';
import type { Point } from '../letter.js';
import { doubtTest } from './reach.js';

/** One of the two filings, as the letter speaks of it. */
export interface Side extends ComparedFiling {
  /** Such as "the resubmission". */
  name: string;
  cite: Cite;
}

/** A figure of the letter. What is sent is worded from `shown`; only the cover page may quote `responses`. */
export interface ComparedFigure extends FigureChange {
  sides: Both<Side>;
  /** The later fact or, where that is lacking, the earlier. */
  fact: XbrlFact;
  shown: Both<DisclosedResponse | null>;
  components: Both<Components | null>;
  /** How each filing was recomputed, with the hashes of its exports. */
  plans: Both<RecomputationPlan | null>;
  /** Whether it is open if a table on the path feeds this figure. */
  isDoubtful(one: { table: string }): boolean;
  /** Cites a member of each side. */
  cite(memberOf: (answer: CellAnswer) => string | null | undefined): string;
  /** Puts a point on the cover page, under the owner of a table or, without one, of the figure's mart. */
  raise(table: string | null, text: string, action: string): void;
}

/** Both answers of a figure that both filings hold. */
export function answersOf({ shown: [before, after] }: ComparedFigure): Both<CellAnswer> | null {
  return before && after ? [before.answer, after.answer] : null;
}

/** What one bundle may say of the figures, which is nothing of any cell but them and their components. */
async function shownOn(side: 0 | 1, { bundle }: Side, changes: readonly FigureChange[]) {
  const answers = new StoredAnswers(bundle);
  const responses = changes.flatMap(({ responses }) => responses[side] ?? []);
  const components: (Components | null)[] = [];
  for (const { answer } of responses) components.push(await componentsOf(answers, answer));
  const related = components.flatMap((one) => one?.parts.flatMap(({ fact }) => fact ?? []) ?? []);
  const disclosed = await disclose(answers, responses, related);
  const asked = responses.map(({ answer }) => answer);
  return {
    figures: new Map(responses.map((one, at) => [one, { shown: disclosed[at], components: components[at] }])),
    plan: bundle.members.includes(MEMBERS.recomputation)
      ? await answers.document(MEMBERS.recomputation, 'recomputation')
      : null,
    screen: (text: string) => discloseText(answers, text, asked, related),
  };
}

function pointRaiser({ responses }: FigureChange, fact: XbrlFact, about: string | null, points: Point[]) {
  const owners = new Owners();
  // Whoever owns the data now can be asked.
  const answer = (responses[1] ?? responses[0])?.answer;
  if (answer) owners.notePath(answer);
  if (answer?.mart_source) owners.noteCell(nameOf(fact), answer.mart_source.table);
  return (table: string | null, text: string, action: string): void => {
    points.push({ owner: owners.of(table ?? nameOf(fact)), about, text, action });
  };
}

/** The figures as the letter may show them, and the screen for what a person wrote about the filings. */
export async function comparedFigures(changes: readonly FigureChange[], sides: Both<Side>, points: Point[]) {
  const onSides = [await shownOn(0, sides[0], changes), await shownOn(1, sides[1], changes)] as const;
  const plans = both(onSides, ({ plan }) => plan);
  const figures = changes.flatMap((change, at): ComparedFigure[] => {
    const own = both([0, 1] as const, (side) => {
      const response = change.responses[side];
      return response && onSides[side].figures.get(response);
    });
    const shown = both(own, (one) => one?.shown ?? null);
    const fact = (shown[1] ?? shown[0])?.answer.xbrl_fact;
    if (!fact) return [];
    const cite: ComparedFigure['cite'] = (memberOf) =>
      both([0, 1] as const, (side) => sides[side].cite(shown[side] && memberOf(shown[side].answer))).join('');
    const components = both(own, (one) => one?.components ?? null);
    const raise = pointRaiser(change, fact, changes.length > 1 ? `Figure ${at + 1}` : null, points);
    const isDoubtful = doubtTest(change);
    return [{ ...change, sides, fact, shown, components, plans, isDoubtful, cite, raise }];
  });
  return { figures, screen: async (text: string) => onSides[1].screen(await onSides[0].screen(text)) };
}
