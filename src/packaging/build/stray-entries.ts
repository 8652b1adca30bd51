import { addTo, remembered } from '../../base/collections.js';
import { localName } from '../../base/names.js';
import { listed } from '../../base/wording.js';
import { hasMember } from '../../evidence/mapping/match-mapping.js';
import type { MappingEntry } from '../../evidence/mapping/read-mapping.js';
import { fixedDimensions, openDimensions } from '../../evidence/taxonomy/taxonomy-extract.js';
import { type Cell, coversCell, fixedParts, parseCell, templateOf } from '../../format/cell.js';
import type { TaxonomyCell, TaxonomyExtract } from '../../format/generated/types.js';
import { gap } from '../../format/notices.js';
import type { MappedKind } from './mapped-kinds.js';

interface KnownCell {
  cell: Cell;
  definition: TaxonomyCell;
}

function cellsByTemplate({ tables }: TaxonomyExtract): Map<string, KnownCell[]> {
  const templates = new Map<string, KnownCell[]>();
  for (const definition of tables.flatMap(({ cells }) => cells)) {
    const cell = parseCell(definition.cell ?? '');
    if (cell) addTo(templates, templateOf(cell.table), { cell, definition });
  }
  return templates;
}

function names(entry: MappingEntry, cell: Cell, datapoint: string | null): boolean {
  return entry.cell ? coversCell(entry.cell, cell) : entry.datapoint === datapoint?.toLowerCase();
}

function dimensionsFit({ dimensions }: MappingEntry, definition: TaxonomyCell): boolean {
  const open = openDimensions(definition).map(([name]) => localName(name));
  const fixed = fixedDimensions(definition);
  return Object.entries(dimensions).every(([name, member]) => open.includes(name) || hasMember(fixed, name, member));
}

/** The extract may hold only the tables that were filed, so an entry is judged only where its own table is there. */
function isStray(entry: MappingEntry, cells: readonly KnownCell[]): boolean {
  const named = cells.filter(({ cell, definition }) => names(entry, cell, definition.datapoint));
  if (named.length > 0) return !named.some(({ definition }) => dimensionsFit(entry, definition));
  return cells.some(({ cell }) => cell.table === entry.cell?.table);
}

function isWide(entry: MappingEntry, cell: Cell): boolean {
  return entry.cell ? fixedParts(entry.cell).length < fixedParts(cell).length : !entry.datapoint;
}

/** A mistyped row or dimension fits no fact, and a wider entry would then claim its facts without a word. */
export function markStrayEntries(
  kinds: readonly MappedKind[],
  entries: readonly MappingEntry[],
  taxonomy: TaxonomyExtract,
): void {
  const used = new Set(kinds.map(({ entry }) => entry?.written));
  const unused = entries.filter((entry) => !used.has(entry));
  const templates = cellsByTemplate(taxonomy);
  const strays = new Map<string, MappingEntry[]>();
  const straysOf = (template: string): MappingEntry[] => {
    const mayBeHere = ({ cell, datapoint }: MappingEntry) => (cell ? templateOf(cell.table) === template : datapoint);
    return remembered(strays, template, () =>
      unused.filter((entry) => mayBeHere(entry) && isStray(entry, templates.get(template) ?? [])),
    );
  };
  for (const mapped of kinds) {
    const { entry, kind, basis } = mapped;
    const cell = basis === 'taxonomy' ? parseCell(kind.cell ?? '') : undefined;
    if (!entry || !cell) continue;
    const template = templateOf(cell.table);
    const meant = straysOf(template).filter((stray) => isWide(entry, cell) || names(stray, cell, kind.datapoint));
    if (meant.length === 0) continue;
    const message = `The taxonomy has no cell with the codes and dimensions of ${listed(meant.map(({ subject }) => subject))}. If that is a slip, the entry for ${entry.subject} maps facts that were meant for another column.`;
    mapped.stray = gap('MAPPING_ENTRY_STRAY', template, message, 'Correct that entry of the mapping, or remove it.');
  }
}
