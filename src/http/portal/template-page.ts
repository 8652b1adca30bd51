import { EvidenceError } from '../../base/errors.js';
import { compareText } from '../../base/json.js';
import { counted, grouped, joined } from '../../base/wording.js';
import { nameOf } from '../../format/address.js';
import { StoredAnswers, type StoredFact, type Trace } from '../../format/stored-answers.js';
import { type Line, lineText } from '../../views/grid/axis.js';
import { TableGrid } from '../../views/grid/grid.js';
import { gridView } from '../../views/grid/grid-view.js';
import { figureKey, figureOf } from '../../views/portal/choice-view.js';
import { link } from '../../views/portal/link.js';
import { headingView } from '../../views/portal/register-view.js';
import { factsOfTable, filedTables } from '../answers/tables.js';
import { pageMadeOf } from '../paging.js';
import type { Route } from '../route.js';
import { page } from './page.js';
import { choiceView } from './reply-choice.js';

const PLACES_A_PAGE = 3000;
const MOST_ROWS = 250;

type Marked = Pick<Trace, 'lineage_status' | 'quality_evidence'>;

const figureOfFact = ({ kind, keys, line }: StoredFact) => figureOf(nameOf(kind), keys, line);

/** What the marks need of each fact's trace, by its id. Each pack is read once. */
async function tracesOf(answers: StoredAnswers, facts: readonly StoredFact[]): Promise<Map<number, Marked>> {
  const traces = new Map<number, Marked>();
  for (const reference of facts.map(({ kind }) => kind.trace).sort((a, b) => compareText(a.member, b.member))) {
    if (traces.has(reference.id)) continue;
    const { lineage_status, quality_evidence } = await answers.trace(reference);
    traces.set(reference.id, { lineage_status, quality_evidence });
  }
  return traces;
}

export const TEMPLATE_PAGE: Route = {
  path: '/template',
  required: ['bundle', 'template'],
  // `cell` and `where` name the figure from which the reader came.
  optional: ['sheet', 'rows', 'search', 'cell', 'where', 'cursor'],
  repeated: ['where'],
  async answer(question) {
    const { given, open, person } = question;
    const opened = await open(given.one('bundle'));
    const heading = headingView(opened.entry);
    const bundle = heading.reference;
    const answers = new StoredAnswers(opened.bundle);
    const { names, tables } = await filedTables(answers);
    const template = given.one('template');
    const table = tables.get(template);
    if (!table) throw new EvidenceError('CELL_NOT_FILED', `No fact is known to be in the table ${template}.`);

    const search = given.maybe('search');
    const { facts, isCut } = await factsOfTable(answers, template, table, search);
    const laidOut = new TableGrid(template, facts, names);
    const cell = given.maybe('cell');
    const from = cell && figureKey({ cell, where: given.all('where') });
    const chosen = from ? facts.find((fact) => figureKey(figureOfFact(fact)) === from) : undefined;
    const isWanted = (one: Line) => (chosen ? laidOut.factsOf(one).includes(chosen) : one.id === given.maybe('sheet'));
    const sheet = laidOut.sheets.find(isWanted) ?? laidOut.sheets[0];
    const onlyFiled = given.maybe('rows') === 'filed';
    const { columns, rows } = sheet ? laidOut.grid(sheet, !onlyFiled) : { columns: [], rows: [] };

    const query = { bundle, template, sheet: sheet?.id, rows: given.maybe('rows'), search };
    const limit = Math.min(MOST_ROWS, Math.ceil(PLACES_A_PAGE / Math.max(columns.length, 1)));
    const pageAt = (cursor?: string) => pageMadeOf(rows, [opened.entry.id, query], { cursor, limit }, () => null);
    const chosenRow = rows.findIndex(({ cells }) => cells.flat().some((fact) => fact === chosen));
    let found = await pageAt(given.maybe('cursor'));
    while (found.next && found.start + limit <= chosenRow) found = await pageAt(found.next);
    const { start, items, next } = found;
    const shown = rows.slice(start, start + items.length);
    const traces = await tracesOf(
      answers,
      shown.flatMap(({ cells }) => cells.flat()),
    );
    const grid = gridView(
      { columns, rows: shown },
      {
        linkOf: (fact) => link('/trace', { bundle, ...figureOfFact(fact) }),
        chosen,
        traceOf: ({ kind }) => traces.get(kind.trace.id),
      },
    );

    const { title = null, caption } = names.layout(template) ?? {};
    const titleOf = (name: string): string => joined([name, names.layout(name)?.title], ' ');
    const sheets = laidOut.sheets.map((one) => ({ id: one.id, text: lineText(one), selected: one === sheet }));
    const part = `Rows ${grouped(start + 1)} to ${grouped(start + shown.length)} of ${counted(rows.length, 'row')}.`;
    return page(
      'template',
      { title: `${template}, ${heading.name}`, person, wide: true },
      {
        heading,
        template,
        title,
        caption: caption && !title?.includes(caption) && caption,
        tables: [...tables.keys()]
          .sort(compareText)
          .map((name) => ({ name, text: titleOf(name), selected: name === template })),
        sheets: sheets.some(({ id }) => id !== '') && sheets,
        sheet: sheet?.id ? lineText(sheet) : null,
        onlyFiled,
        search: search ?? '',
        isOpen: search !== undefined || table.facts > table.cells,
        isCut,
        part: shown.length < rows.length && part,
        grid: shown.length > 0 && grid,
        pager: shown.length < rows.length && {
          first: start > 0 && link('/template', query),
          next: next && link('/template', { ...query, cursor: next }),
        },
        choice: choiceView(question, opened).panel(),
      },
    );
  },
};
