import { addTo, distinct } from '../../base/collections.js';
import type { XlsxValue } from '../../base/tables/xlsx-cells.js';
import type { XlsxColumn, XlsxRow, XlsxSheet } from '../../base/tables/xlsx-sheet.js';
import { joined } from '../../base/wording.js';
import type { StoredFact } from '../../format/answer-reader.js';
import type { Keys } from '../../format/generated/types.js';
import type { TemplateNames } from '../../format/template-names.js';
import { type Line, lineText } from '../grid/axis.js';
import { type Grid, type GridFact, type GridRow, TableGrid } from '../grid/grid.js';
import { NO_TABLE, type Template, templatesOf } from '../grid/tables.js';
import { AMOUNT, filedValue, NARROW } from '../sheets.js';

const MOST_TEMPLATES = 500;
const MOST_COLUMNS = 2000;
/** A table with more sheets than this, such as one for each country, shows only the rows that were filed. */
const MOST_WHOLE_SHEETS = 50;

interface Figure extends GridFact {
  keys: Keys;
  unit: string | null;
  value: XlsxValue;
}

/** One sheet of one table. Those of a template stand one below the other. */
interface Block extends Grid<Figure> {
  table: string;
  sheet: string;
}

/** A column before the figures. */
interface Lead extends XlsxColumn {
  read(block: Block, row: GridRow<Figure>): XlsxValue;
}

const columnHeader = (line: Line): string =>
  lineText({ ...line, label: joined([...line.path, line.label], ' › ') }) || 'Value';

/** Duplicates that agree are one figure, so that it is added up once. Others are all shown, as text. */
function placeValue(figures: readonly Figure[]): XlsxValue {
  if (figures.length < 2) return figures[0]?.value;
  const textOf = ({ value, unit }: Figure): string =>
    joined([typeof value === 'object' ? value?.text : String(value), unit], ' ');
  const texts = distinct(figures.map(textOf));
  return texts.length === 1 ? figures[0]?.value : { text: texts.join(' | ') };
}

function unitsOf(cells: GridRow<Figure>['cells']): string {
  const units = new Set<string | null>();
  for (const figures of cells) for (const { unit } of figures) units.add(unit);
  return joined([...units]);
}

function leadsOf(blocks: readonly Block[]): Lead[] {
  const lines = blocks.flatMap(({ rows }) => rows.map(({ line }) => line));
  const keyNames = distinct(lines.flatMap(({ keys }) => keys.map(({ name }) => name)));
  const leads: (Lead | false)[] = [
    distinct(blocks.map(({ table }) => table)).length > 1 && { header: 'Table', ...NARROW, read: ({ table }) => table },
    blocks.some(({ sheet }) => sheet) && { header: 'Sheet', width: 28, read: ({ sheet }) => sheet },
    lines.some(({ code }) => code) && { header: 'Row', ...NARROW, read: (_, { line }) => line.code },
    lines.some(({ label }) => label) && {
      header: 'Label',
      width: 60,
      read: (_, { line }) => line.label && { text: line.label, indent: line.path.length },
    },
    ...keyNames.map(
      (header): Lead => ({
        header,
        width: 24,
        read: (_, { line }) => line.keys.find(({ name }) => name === header)?.text,
      }),
    ),
    {
      header: 'Unit',
      ...NARROW,
      read: (_, { cells }) => unitsOf(cells),
    },
  ];
  return leads.flatMap((lead) => lead || []);
}

function templateSheet(name: string, blocks: readonly Block[]): XlsxSheet | null {
  const leads = leadsOf(blocks);
  const headers = distinct(blocks.flatMap(({ columns }) => columns.map(columnHeader)));
  if (leads.length + headers.length > MOST_COLUMNS) return null;
  function* rows(): Iterable<XlsxRow> {
    for (const block of blocks) {
      const positions = block.columns.map((column) => leads.length + headers.indexOf(columnHeader(column)));
      for (const row of block.rows) {
        const values = leads.map(({ read }) => read(block, row));
        for (const [at, position] of positions.entries()) values[position] = placeValue(row.cells[at] ?? []);
        yield values;
      }
    }
  }
  const columns = [...leads, ...headers.map((header) => ({ header, ...AMOUNT }))];
  return { name, columns, rows: rows(), frozenColumns: Math.min(leads.length - 1, 4) };
}

/** One sheet for each template, laid out as its grid is. */
export class TemplateSheets {
  private readonly byTable = new Map<string, Figure[]>();

  add(table: string, { kind, keys, value }: StoredFact): void {
    const { cell, datapoint, concept, label, unit } = kind;
    const figure = { kind: { cell, datapoint, concept, label }, keys, unit, value: filedValue(value, kind) };
    if (table !== NO_TABLE) addTo(this.byTable, table, figure);
  }

  /** Each template with its sheet, which is null where there is no room for one. */
  sheets(names: TemplateNames): (Template & { sheet: XlsxSheet | null })[] {
    return templatesOf(this.byTable.keys(), names).map((template, at) => {
      const blocks = () => template.tables.flatMap((table) => this.blocksOf(table, names));
      return { ...template, sheet: at < MOST_TEMPLATES ? templateSheet(template.template, blocks()) : null };
    });
  }

  private blocksOf(table: string, names: TemplateNames): Block[] {
    const grid = new TableGrid(table, this.byTable.get(table) ?? [], names);
    const whole = grid.sheets.length <= MOST_WHOLE_SHEETS;
    return grid.sheets.map((sheet) => ({ table, sheet: lineText(sheet), ...grid.grid(sheet, whole) }));
  }
}
