import { remembered } from '../base/collections.js';
import { counted, grouped, joined, listed } from '../base/wording.js';
import type { Diff, DiffChange, DiffFile, DiffPath, DiffSql, DiffStep } from '../format/generated/types.js';
import { columnName } from '../format/lineage-wording.js';

const GROUPS = {
  logic: 'Changes of logic',
  data: 'Source files whose hashes in the run logs differ',
  unknown: 'SQL that may have changed the logic',
  parameters: 'SQL that differs with the same logic',
};

type Group = keyof typeof GROUPS;

/** One thing that differs between two bundles, however many paths it lies on. */
export interface Difference {
  title: string;
  /** Lines of a unified diff, if there is anything to show. */
  lines: string[];
  cells: string[];
}

type Described = Omit<Difference, 'cells'> & { group: Group };

const SQL_KINDS: Record<DiffSql['kind'], [Group, string]> = {
  logic: ['logic', 'other SQL'],
  reference_date: ['parameters', 'the reference date'],
  incremental_branch: ['parameters', "dbt's incremental branch"],
  layout: ['parameters', 'layout or comments'],
  earlier_runs: ['unknown', 'one bundle also lists earlier runs with other SQL'],
};

const FILE_KINDS: Record<DiffFile['kind'], string> = {
  seed: "the seed's file changed",
  model: "the model's file changed, and the stored SQL does not show where",
};

const hashes = (...all: string[]): string => joined(all.map((hash) => hash.slice(0, 16))) || 'not reported';

function ofSql({ table, kind, diff, logic_diff }: DiffSql): Described {
  const [group, text] = SQL_KINDS[kind];
  return { group, title: `${table}: ${text}`, lines: group === 'parameters' ? [] : (logic_diff ?? diff).split('\n') };
}

function ofStep(step: DiffStep): Described {
  const before = step.before.split('\n');
  const after = step.after.split('\n');
  const lines = [
    ...before.filter((line) => !after.includes(line)).map((line) => `- ${line}`),
    ...after.filter((line) => !before.includes(line)).map((line) => `+ ${line}`),
  ];
  return { group: 'logic', title: `${columnName(step)}: another step`, lines };
}

function besideSql(path: DiffPath): Described[] {
  return [
    ...path.files.map(({ table, kind, before, after }): Described => {
      return {
        group: 'logic',
        title: `${table}: ${FILE_KINDS[kind]} (${hashes(before)} → ${hashes(after)})`,
        lines: [],
      };
    }),
    ...path.steps.filter(({ kind }) => kind === 'logic').map(ofStep),
    ...path.source_files.map(({ location, before, after }): Described => {
      return { group: 'data', title: `${location}: ${hashes(...before)} → ${hashes(...after)}`, lines: [] };
    }),
  ];
}

/** The cells of the changes, by their path and by what is known of their logic. */
export class TouchedCells {
  readonly byPath = new Map<number | null, Set<string>>();
  private readonly byLogic = new Map<DiffChange['logic'], Set<string>>();

  add({ cell, path, logic }: Pick<DiffChange, 'cell' | 'path' | 'logic'>): void {
    remembered(this.byPath, path, () => new Set<string>()).add(cell);
    remembered(this.byLogic, logic, () => new Set<string>()).add(cell);
  }

  /** `Logic of the listed cells: changed for 28, unchanged for 35.` Empty if none is listed. */
  logicText(): string {
    const counts = (['changed', 'unknown', 'unchanged'] as const).map((logic) => {
      const cells = this.byLogic.get(logic);
      return cells && `${logic} for ${grouped(cells.size)}`;
    });
    return this.byLogic.size > 0 ? `Logic of the listed cells: ${joined(counts)}.` : '';
  }
}

export function touchedText({ cells }: Difference): string {
  return `On the path of ${counted(cells.length, 'cell')}: ${listed(cells, 3)}`;
}

/** Each difference once, with the cells on whose path it lies. Changes of logic come first, the widest of them on top. */
export function differenceGroups({ paths, sql }: Pick<Diff, 'paths' | 'sql'>, touched: TouchedCells) {
  const found = new Map<string, Described & { cells: Set<string> }>();
  const entryOf = (one: Described) =>
    remembered(found, [one.title, ...one.lines].join('\n'), () => ({ ...one, cells: new Set<string>() }));
  const ofSqlId = new Map(sql.map((one) => [one.id, entryOf(ofSql(one))]));
  for (const path of paths) {
    const entries = [...path.sql.flatMap((id) => ofSqlId.get(id) ?? []), ...besideSql(path).map(entryOf)];
    for (const entry of entries) for (const cell of touched.byPath.get(path.id) ?? []) entry.cells.add(cell);
  }
  const widestFirst = [...found.values()].sort((a, b) => b.cells.size - a.cells.size);
  return Object.entries(GROUPS).flatMap(([group, title]) => {
    const differences = widestFirst
      .filter((one) => one.group === group)
      .map((one): Difference => ({ title: one.title, lines: one.lines, cells: [...one.cells] }));
    return differences.length > 0 ? [{ group, title, differences }] : [];
  });
}
