import { canonicalJson } from '../../../base/json.js';
import { isOfOneDate } from '../../../questions/diff/compared-filings.js';
import { figureName, placeText } from '../prose.js';
import { adjustmentsView } from './adjustments.js';
import { mismatchesView, reconciliationsView } from './agreement.js';
import { calculationView } from './calculation.js';
import { answersOf, type ComparedFigure } from './compared-figure.js';
import { componentsView, movementView } from './movement.js';
import { recomputedView, sourcesView } from './source-data.js';

function raiseFindings({ responses, sides, raise }: ComparedFigure): void {
  for (const [at, response] of responses.entries())
    for (const { subject, message } of response?.findings ?? [])
      raise(subject, `In ${sides[at]?.name}: ${message}`, 'Find out whether this bears on the change.');
}

/** What else differs behind a figure that both filings hold. */
function evidenceView(figure: ComparedFigure, calculation: ReturnType<typeof calculationView>, hasMoved: boolean) {
  const answers = answersOf(figure);
  if (!answers || !figure.change) return null;
  const sources = sourcesView(figure, answers);
  const recomputed = recomputedView(figure, answers);
  const adjustments = adjustmentsView(figure, answers);
  const mismatches = mismatchesView(figure, answers);
  const { logic, not_compared: unknown, also_changed: changed } = figure.change;

  // A cause is named only where both figures were reproduced, and everything else is shown to be the same.
  const isSameAccuracy = answers[0].xbrl_fact.decimals === answers[1].xbrl_fact.decimals;
  // One amount can be rounded in two ways, and both figures then count as reproduced.
  const isCalculated = recomputed.both && answers[0].recomputation?.value !== answers[1].recomputation?.value;
  const mayConclude = hasMoved && isCalculated && adjustments.same && isSameAccuracy && !calculation?.unseen;
  const isSameMethod = logic === 'unchanged' && ![...unknown, ...changed].includes('mapping');
  const fromData = mayConclude && isSameMethod && sources.differing !== '';
  const fromMethod = mayConclude && logic === 'changed' && sources.isAllSame && isOfOneDate(figure.sides);
  const unsplit = hasMoved && logic === 'changed' && !fromMethod;
  const isAnyFound = logic === 'changed' || adjustments.differ || sources.differing !== '' || mismatches.length > 0;
  const nothingFound = hasMoved && !isAnyFound;
  if (nothingFound) figure.raise(null, 'The bundles show nothing that accounts for the change.', 'Find the cause.');
  return {
    sources,
    recomputed,
    adjustments,
    mismatches,
    fromData,
    fromMethod,
    unsplit,
    nothingFound,
    hasResult: recomputed.wasRun || mismatches.length > 0 || unsplit || nothingFound,
  };
}

function figureView(figure: ComparedFigure) {
  const { fact } = figure;
  const name = figureName(fact);
  const answers = answersOf(figure);
  const movement = movementView(figure);
  const calculation = calculationView(figure);
  const evidence = evidenceView(figure, calculation, movement.moved !== null);
  raiseFindings(figure);
  return {
    title: name ? `${name} (${placeText(fact)})` : placeText(fact),
    movement,
    components: figure.change && componentsView(figure),
    calculation,
    evidence,
    reconciliations: answers ? reconciliationsView(figure, answers) : [],
  };
}

/** The figures, numbered if there are several. What holds alike for two of them is said of the first only. */
export function figureViews(figures: readonly ComparedFigure[]) {
  const firsts = new Map<string, number>();
  return figures.map(figureView).map((view, at) => {
    const { calculation, evidence } = view;
    const findings = canonicalJson([calculation, evidence]);
    const sameAs = evidence && firsts.get(findings);
    if (!sameAs) firsts.set(findings, at + 1);
    const hasAnnex = !sameAs && Boolean(calculation?.hasDetail || evidence?.sources.tables.length);
    return { ...view, number: figures.length > 1 ? at + 1 : null, sameAs, hasAnnex };
  });
}
