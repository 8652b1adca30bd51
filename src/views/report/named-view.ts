import { groupsOf } from '../../base/collections.js';
import { counted, grouped } from '../../base/wording.js';
import type { Excerpt } from '../excerpt/excerpt.js';
import { MARK_LEGEND } from '../grid/marks.js';
import { factAddress } from './pages/address.js';
import { factRow } from './pages/fact-rows.js';
import { responseView } from './response-view.js';

const OPEN_ROWS = 30;

/** The cells that the mapping names one by one. They are in the report's own text, so they need no script. */
export function namedView({ facts: { named, namedCount }, traces: { marks, responses }, names }: Excerpt) {
  const rows = named.flatMap((fact) => {
    const own = marks.get(fact);
    return own ? factRow(fact, own, names) : [];
  });
  const pages = [
    ...groupsOf(
      named.filter((fact) => responses.has(fact)),
      factAddress,
    ),
  ].map(([link, own]) => ({
    id: link.slice(1),
    responses: own.flatMap((fact) => responses.get(fact) ?? []).map(responseView),
  }));
  return {
    rows,
    legend: MARK_LEGEND,
    open: rows.length <= OPEN_ROWS,
    count:
      rows.length < namedCount
        ? `The first ${grouped(rows.length)} of ${counted(namedCount, 'figure')}`
        : counted(rows.length, 'figure'),
    pages,
    unpaged: responses.size < namedCount && `Only the first ${responses.size} have their evidence below.`,
  };
}
