import type { Impact } from '../../format/generated/types.js';
import { MAY_COME_FROM } from '../../format/lineage-wording.js';
import { untracedCells } from '../impact-wording.js';
import { CELL, gapsSheet, sheet, WIDE, yesNo } from '../sheets.js';
import type { Export } from './save-table.js';

export function impactExport({ bundles, dataset, query, graph, gaps, problems = [] }: Impact): Export {
  const rows = bundles.flatMap((bundle) => {
    const doubtful = new Set(bundle.undetermined);
    const listed = [
      ...bundle.cells.map((cell) => ({ ...cell, depends: 'yes' })),
      ...bundle.possible.map((cell) => ({ ...cell, depends: MAY_COME_FROM })),
      ...untracedCells(bundle).map((cell) => ({ cell, label: null, role: null, depends: 'undetermined' })),
    ];
    return listed.map((cell) => ({ ...bundle, ...cell, whole: !doubtful.has(cell.cell) }));
  });
  const neighbours = (['upstream', 'downstream'] as const).flatMap((direction) =>
    (graph?.[direction] ?? []).map((one) => ({ direction, ...one })),
  );
  const cells = sheet('Impact', () => rows, {
    entity: [({ entity }) => entity, { width: 30 }],
    module: ({ module }) => module,
    reference_date: ({ reference_date }) => reference_date,
    version: ({ version }) => version,
    current: ({ current }) => yesNo(current),
    within_look_back: ({ within_look_back }) => yesNo(within_look_back),
    cell: [({ cell }) => cell, CELL],
    label: [({ label }) => label, WIDE],
    depends: ({ depends }) => depends,
    role: ({ role }) => role,
    fully_traced: ({ whole }) => yesNo(whole),
    table: [() => (dataset ?? query).table, WIDE],
    column: () => (dataset ?? query).column,
    bundle_id: [({ bundle_id }) => bundle_id, WIDE],
  });
  const around = sheet('Upstream and downstream', () => neighbours, {
    direction: ({ direction }) => direction,
    distance: ({ distance }) => distance,
    namespace: [({ namespace }) => namespace, CELL],
    table: [({ table }) => table, WIDE],
    column: [({ column }) => column, CELL],
  });
  return [cells, ...(graph ? [around] : []), gapsSheet(() => [...problems, ...gaps])];
}
