import { remembered } from '../../../base/collections.js';
import { compareText } from '../../../base/json.js';
import { counted, joined } from '../../../base/wording.js';
import { nameOf } from '../../../format/address.js';
import { parseCell } from '../../../format/cell.js';
import type { CellDirectory, Role } from '../../../format/generated/types.js';
import { mayCarryAmount } from '../../../format/roles.js';
import { TemplateNames } from '../../../format/template-names.js';
import { untracedCells } from '../../impact-wording.js';
import { cellText, figureName, flag } from '../prose.js';
import type { Filing } from './searched-filings.js';

/** More would be no letter any longer, so the export takes their place. */
const MOST_FIGURES = 500;

type Use = 'amount' | 'selection' | 'unknown_role' | 'possible' | 'untraced';

interface Figure {
  address: string;
  cell: string;
  name: string | null;
  template: string;
  use: Use;
  /** The numbers that the letter gives the filings. */
  filings: number[];
}

function useOf(role: Role): Use {
  if (role === 'value') return 'amount';
  return mayCarryAmount({ role }) ? 'unknown_role' : 'selection';
}

/** `1–3, 5` */
export function rangesText(numbers: readonly number[]): string {
  const ranges: [number, number][] = [];
  for (const number of numbers.toSorted((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else ranges.push([number, number]);
  }
  return ranges.map(([from, to]) => (from === to ? from : `${from}${to === from + 1 ? ', ' : '–'}${to}`)).join(', ');
}

function listView(all: Figure[]) {
  const rows = all.slice(0, MOST_FIGURES).map(({ cell, name, use, filings }) => ({
    name,
    cell: cellText(cell),
    use: flag(use),
    filings: rangesText(filings),
  }));
  return { rows, more: all.length > rows.length && counted(all.length - rows.length, 'further figure') };
}

/** Each figure once, by the name that its own filing gives it, with the filings in which it is used alike. */
export class ListedFigures {
  private readonly figures = new Map<string, Figure>();

  add(number: number, filing: Filing, directory: CellDirectory): void {
    const names = new TemplateNames(directory.names);
    const entries = new Map(directory.cells.map((entry) => [nameOf(entry), entry]));
    const uses: [cell: string, Use][] = [
      ...filing.cells.map(({ cell, role }): [string, Use] => [cell, useOf(role)]),
      ...filing.possible.map(({ cell }): [string, Use] => [cell, 'possible']),
      ...untracedCells(filing).map((cell): [string, Use] => [cell, 'untraced']),
    ];
    for (const [cell, use] of uses) {
      const entry = entries.get(cell);
      const own = names.of(entry?.cell ?? null);
      const name = figureName({ label: entry?.label ?? null, names: own });
      const template = joined([parseCell(cell)?.table, own.table && `(${own.table})`], ' ');
      const figure = (): Figure => ({ address: entry?.address ?? cell, cell, name, template, use, filings: [] });
      remembered(this.figures, `${cell}\0${name}\0${use}`, figure).filings.push(number);
    }
  }

  view() {
    const all = [...this.figures.values()].sort((a, b) => compareText(a.address, b.address));
    const isDoubtful = ({ use }: Figure): boolean => use === 'possible' || use === 'untraced';
    const dependent = all.filter((figure) => !isDoubtful(figure));
    return {
      dependent: listView(dependent),
      doubtful: listView(all.filter(isDoubtful)),
      templates: [...new Set(dependent.map(({ template }) => template))].filter(Boolean),
    };
  }
}
