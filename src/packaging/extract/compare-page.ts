import { distinct } from '../../base/collections.js';
import { grouped, listed, present } from '../../base/wording.js';
import type { ExtractAnswers } from '../../format/generated/types.js';

/** A number with grouped thousands, or a ratio. */
const AMOUNT = /(?<![\w.,])(?:\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d\.\d{4,})(?![\w,])/g;

const amountsOn = (html: string): string[] => html.replace(/<[^>]*>/g, ' ').match(AMOUNT) ?? [];

/**
 * What is wrong with a page that is not the one this release makes, whatever its wording. Any release shows the filed
 * values. Only of its own pages does this one know which other amounts they may hold.
 */
export function pageFaults(stored: string, made: string | null, { figures }: ExtractAnswers): string[] {
  const shown = amountsOn(stored);
  const filed = figures.flatMap(({ answer: { xbrl_fact: fact } }) =>
    amountsOn(grouped((fact.unit && fact.value) ?? '')),
  );
  const lacking = filed.filter((amount) => !shown.includes(amount));
  const known = new Set(amountsOn(made ?? stored));
  const added = distinct(shown.filter((amount) => !known.has(amount)));
  return present(
    lacking.length > 0 && `its page, which lacks the filed ${listed(lacking)}`,
    added.length > 0 && `its page, which shows ${listed(added)}`,
  );
}
