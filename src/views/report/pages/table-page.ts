import { counted, joined, wordsFor } from '../../../base/wording.js';
import type { StoredFact } from '../../../format/answer-reader.js';
import { templateOf } from '../../../format/cell.js';
import { folded } from '../../../questions/nearest.js';
import { type Line, lineText } from '../../grid/axis.js';
import { type Grid, type GridRow, TableGrid } from '../../grid/grid.js';
import { findingsOn, gridView } from '../../grid/grid-view.js';
import { templatesOf } from '../../grid/tables.js';
import { compact, factAddress, keysIn, tableAddress } from './address.js';
import { hasKeys } from './cell-page.js';
import type { HeldFiling } from './held-filing.js';
import { listPage } from './list-page.js';
import { leftOutText, type PageMaker, paged } from './page.js';

/** A page has about so many places for a figure, and at least the rows of a long template. */
const PLACES_OF_A_PAGE = 3000;
const FEWEST_ROWS = 100;
const MOST_ROWS = 300;

const PRINTED_COLUMNS = 6;

const SHOWN = { all: 'The whole template', filed: 'Only what was filed', findings: 'Only rows with findings' };

const hasFindings = (fact: StoredFact): boolean => findingsOn(fact).length > 0;

function tableChoices({ tables, names }: HeldFiling, chosen: string) {
  const codes = templatesOf(
    tables.map(({ table }) => table),
    names,
  ).flatMap((template) => template.tables);
  return codes.map((table) => ({
    value: compact(table),
    text: joined([table, names.layout(table)?.title], ' '),
    chosen: table === chosen,
  }));
}

/** A place that is empty in one table of a template may be filed in another. */
function otherTables({ tables }: HeldFiling, shown: string) {
  const others = tables
    .map(({ table }) => table)
    .filter((table) => table !== shown && templateOf(table) === templateOf(shown));
  return others.sort().map((table) => ({ table, link: tableAddress(table) }));
}

function sheetChoices(grid: TableGrid<StoredFact>, chosen: Line) {
  const sheets = grid.sheets.some(({ id }) => id) ? grid.sheets : [];
  return sheets.map((sheet) => {
    const adverse = grid.factsOf(sheet).filter(hasFindings).length;
    const text = joined(
      [lineText(sheet) || 'No sheet', adverse > 0 && `(${counted(adverse, 'figure')} with findings)`],
      ' ',
    );
    return { value: sheet.id, text, chosen: sheet === chosen };
  });
}

/** The sheet of the chosen fact, else the one that was asked for, else the first that has anything to show. */
function sheetFor(grid: TableGrid<StoredFact>, given: URLSearchParams, chosen?: StoredFact): Line | undefined {
  const holding = (test: (fact: StoredFact) => boolean) => grid.sheets.find((sheet) => grid.factsOf(sheet).some(test));
  if (chosen) return holding((fact) => fact === chosen);
  const asked = grid.sheets.find(({ id }) => id === given.get('sheet'));
  return asked ?? (given.get('show') === 'findings' ? holding(hasFindings) : undefined) ?? grid.sheets[0];
}

function rowFilter(show: string, typed: string): (row: GridRow<StoredFact>) => boolean {
  const words = folded(typed).split(' ');
  return ({ line, cells }) => {
    if (show === 'findings' && !cells.flat().some(hasFindings)) return false;
    const text = typed && folded(joined([lineText(line), ...Object.values(cells.flat()[0]?.keys ?? {})], ' '));
    return words.every((word) => text.includes(word));
  };
}

/** A grid in strips of as many columns as fit on paper. */
function strips({ columns, rows }: Grid<StoredFact>): Grid<StoredFact>[] {
  return Array.from({ length: Math.ceil(columns.length / PRINTED_COLUMNS) }, (_, at) => {
    const strip = <Item>(items: Item[]): Item[] => items.slice(at * PRINTED_COLUMNS, (at + 1) * PRINTED_COLUMNS);
    return { columns: strip(columns), rows: rows.map(({ line, cells }) => ({ line, cells: strip(cells) })) };
  });
}

/** One sheet of a table as a grid. With a cell in its address, it opens at that cell. */
export const tablePage: PageMaker = async (filing, given) => {
  const asked = given.get('table') ?? '';
  const filed = filing.tables.find(({ table }) => compact(table) === compact(asked));
  const facts = filed ? await filing.factsOfTable(filed) : [];
  const table = new TableGrid(filed?.table ?? '', facts, filing.names);
  const named = new Set(given.has('cell') ? await filing.factsNamed(given.get('cell') ?? '') : []);
  const chosen = facts.find((fact) => named.has(fact) && hasKeys(fact, keysIn(given)));
  const sheet = sheetFor(table, given, chosen);
  if (!filed || !sheet)
    return listPage(filing, given, { title: asked, facts: [], none: 'No such template was filed.' });

  const show = given.get('show') ?? 'all';
  const typed = given.get('rows') ?? '';
  const { columns, rows: allRows } = table.grid(sheet, show === 'all');
  const rows = allRows.filter(rowFilter(show, typed));
  const size = Math.min(Math.max(Math.floor(PLACES_OF_A_PAGE / columns.length), FEWEST_ROWS), MOST_ROWS);
  const holding = chosen ? rows.findIndex(({ cells }) => cells.flat().includes(chosen)) : -1;
  const place = new URLSearchParams({ table: compact(filed.table), sheet: sheet.id, show, rows: typed });
  const { shown, pager } = paged(rows, size, chosen ? place : given, holding);
  const traceOf = await filing.tracesOf(shown.flatMap(({ cells }) => cells.flat()));
  const viewOf = (grid: Grid<StoredFact>) => gridView(grid, { linkOf: factAddress, traceOf, chosen });
  const layout = filing.names.layout(filed.table);
  const view = {
    table: filed.table,
    title: layout?.title ?? null,
    sheet: lineText(sheet),
    tables: tableChoices(filing, filed.table),
    sheets: sheetChoices(table, sheet),
    shows: Object.entries(SHOWN).map(([value, text]) => ({ value, text, chosen: value === show })),
    typed,
    filtered: joined([show !== 'all' && wordsFor(SHOWN, show), typed && `Only rows that contain “${typed}”`], '. '),
    others: otherTables(filing, filed.table),
    unnamed: !layout,
    leftOut: leftOutText(filed.facts - filed.shown, 'this template'),
    grid: shown.length > 0 && viewOf({ columns, rows: shown }),
    pager,
  };
  const printed = () => strips({ columns, rows: shown }).map(viewOf);
  return {
    template: 'table',
    title: filed.table,
    view,
    printed: columns.length > PRINTED_COLUMNS ? printed : undefined,
  };
};
