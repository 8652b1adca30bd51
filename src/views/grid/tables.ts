import { groupsOf } from '../../base/collections.js';
import { parseCell, templateOf } from '../../format/cell.js';
import type { StoredKind } from '../../format/generated/types.js';
import type { TemplateNames } from '../../format/template-names.js';

export const NO_TABLE = 'Other facts';

/** The table of a fact: that of its cell, or else the one that its CSV file is named after. */
export function tableOf({ cell, file }: Pick<StoredKind, 'cell' | 'file'>): string {
  const stem = /([^/]*)\.csv$/i.exec(file)?.[1] ?? '';
  return (parseCell(cell ?? '') ?? parseCell(stem))?.table ?? NO_TABLE;
}

export interface Template {
  /** `C 02.00` */
  template: string;
  title: string | null;
  /** `C 02.00.a` and `C 02.00.b` */
  tables: string[];
}

/** Filed tables by template, in the order of their codes. The facts without a table come last. */
export function templatesOf(tables: Iterable<string>, names: TemplateNames): Template[] {
  const sorted = [...new Set(tables)].sort(
    (a, b) => Number(a === NO_TABLE) - Number(b === NO_TABLE) || (a < b ? -1 : 1),
  );
  return [...groupsOf(sorted, templateOf)].map(([template, own]) => ({
    template,
    title: names.layout(own[0])?.title ?? null,
    tables: own,
  }));
}
