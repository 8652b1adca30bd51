import { canonicalJson } from '../../base/json.js';
import { nameOf } from '../../format/address.js';
import type { DuplicateFact, ExtractedFigure, SealedResponse, XbrlFact } from '../../format/generated/types.js';
import { respond } from '../../format/respond.js';
import type { StoredAnswers, StoredFact } from '../../format/stored-answers.js';
import { storedFacts } from '../../questions/disclosure/unrelated.js';
import { isPartOf, type MayLack } from '../../questions/disclosure/withheld-places.js';
import { extractedComponents } from './figures.js';

/** Leaving out the filed value, a check or a remark would make a figure look better than it is. */
const NEVER_LEFT_OUT =
  /^(gaps|findings|answer\.(xbrl_fact\.value|mart_source|validator_messages|quality_evidence\.((column|table)_checks\.\w+|undetermined_checks)))$/;
/** So would a mark in the place of a verdict. */
const VERDICTS = /\.(outcome|verdict|status|lineage_status|reconciliation)$/;

export interface FigureComparison {
  /** The parts of the figure that the original does not state. */
  differs: string[];
  leftOut: string[];
  /** Whether this release reads the same components from the SQL. */
  sameComponents: boolean;
}

const isFiledAs = (stated: DuplicateFact) => (fact: StoredFact) =>
  fact.value === stated.value &&
  fact.kind.decimals === stated.decimals &&
  fact.kind.file === stated.location.file &&
  fact.line === stated.location.line;

/** The original's answer for the fact that stands where the extract says. No search is involved. */
async function originalOf(answers: StoredAnswers, stated: XbrlFact): Promise<SealedResponse | undefined> {
  const facts = await storedFacts(answers, [stated]);
  const fact = facts.filter(isFiledAs(stated)).find(({ kind }) => kind.unit === stated.unit);
  const others = facts.filter((other) => other !== fact);
  const duplicates = stated.duplicates.flatMap((duplicate) => others.find(isFiledAs(duplicate)) ?? []);
  return fact && respond(answers, { fact, duplicates }, { text: '', where: {} });
}

async function isFiled(answers: StoredAnswers, fact: XbrlFact): Promise<boolean> {
  const original = await originalOf(answers, fact);
  return original !== undefined && isPartOf(fact, original.answer.xbrl_fact, '', () => true);
}

/**
 * Checks that the original states all that a figure states. It does not cut the figure again, so it still passes when
 * the rules of disclosure have changed. A key that the extract lacks may be one that a later release added.
 */
export async function compareFigure(answers: StoredAnswers, figure: ExtractedFigure): Promise<FigureComparison> {
  const original = await originalOf(answers, figure.answer.xbrl_fact);
  if (!original) return { differs: ['answer.xbrl_fact'], leftOut: [], sameComponents: false };
  const leftOut: string[] = [];
  const mayLack: MayLack = (place, absent) => {
    leftOut.push(place);
    return absent || (figure.withheld.includes(place) && !NEVER_LEFT_OUT.test(place) && !VERDICTS.test(place));
  };
  const sectionsOf = ({ answer, gaps, findings }: Omit<SealedResponse, 'query'>) =>
    new Map<string, unknown>([
      ...Object.entries(answer).map(([key, value]) => [`answer.${key}`, value] as const),
      ['gaps', gaps],
      ['findings', findings],
    ]);
  const stated = sectionsOf(figure);
  const sealed = sectionsOf(original);
  const differs = [...stated].filter(([place, value]) => !isPartOf(value, sealed.get(place), place, mayLack));
  leftOut.push(...[...sealed.keys()].filter((place) => !stated.has(place)));

  const places = differs.map(([place]) => place);
  for (const { fact } of figure.components?.parts ?? [])
    if (fact && !(await isFiled(answers, fact))) places.push(`the component ${nameOf(fact)}`);
  const { components } = await extractedComponents(answers, original.answer);
  const sameComponents = !figure.components || canonicalJson(components) === canonicalJson(figure.components);
  return { differs: places, leftOut, sameComponents };
}
