import { asArray, isObject, type JsonObject } from '../../../base/json.js';
import { constantOf } from './constants.js';
import type { Dialect } from './dialects.js';
import { linksOf } from './expressions.js';
import type { Joined } from './joined.js';
import { byName, pickable, pickOnce, stepWithFate } from './picking.js';
import { others, tableFrom } from './pivots.js';
import { notUnderstood } from './problems.js';
import { chooseBranches, constantFor, type Fate, type KeyTest, LOST, withColumns } from './row-pick.js';
import type { Scope } from './scope.js';
import { leaf, link, quoting, step } from './steps.js';
import { membersOf, nameOf, namesOf, nodeOf, pathOf } from './syntax-tree.js';
import { opaqueTable, type Table } from './tables.js';
import type { Excerpt } from './tokens.js';

/** One entry of `IN (…)`: its columns, and the text that names its rows, if that is known. */
interface Entry {
  columns: unknown[];
  label: string | undefined;
}

function entryOf(written: unknown, dialect: Dialect): Entry {
  const { kind, body } = nodeOf(written);
  const listed = kind === 'pivot_alias' ? body.this : written;
  const named = kind === 'pivot_alias' ? body.alias : written;
  return {
    columns: nodeOf(listed).kind === 'tuple' ? membersOf(listed) : [listed],
    label: constantOf(named) ?? pathOf(nodeOf(named), dialect)?.at(-1),
  };
}

/** One row for each listed column, or group of columns. Unless it says otherwise, rows of nulls are left out. */
export function unpivotTable(unpivot: JsonObject, whole: Joined, text: Excerpt | undefined, outer: Scope): Table {
  const { dialect } = outer.context;
  const names = namesOf([unpivot.value_column, ...asArray(unpivot.extra_value_columns)], dialect);
  const entries = asArray(unpivot.columns).map((entry) => entryOf(entry, dialect));
  const isPlain = ({ columns }: Entry) =>
    columns.length === names.length && columns.every((one) => nodeOf(one).kind === 'column');
  if (!isObject(unpivot.name_column) || entries.length === 0 || !entries.every(isPlain))
    return opaqueTable(notUnderstood('this form of UNPIVOT'));
  const written = text && quoting(text);
  const label = { name: nameOf(unpivot.name_column, dialect) ?? null, step: leaf({ written }) };

  function tableOf(source: Joined, fates: readonly Fate[]): Table {
    const scope = { ...outer, sources: source.sources, slots: source.slots };
    const linksTo = (chosen: (columns: unknown[]) => unknown) =>
      entries.flatMap(({ columns }, at) => {
        const links = fates[at] === 'out' ? [] : linksOf(chosen(columns), scope);
        return links.map(({ to }) => stepWithFate(to, fates[at]));
      });
    const values = names.map((name, at) => {
      const links = () => linksTo((columns) => columns[at]).map((to) => link(to));
      return { name, step: step(links, { written }) };
    });
    const added = ['tsql', 'bigquery'].includes(dialect.grammar) ? [...values, label] : [label, ...values];
    const dropsNulls = () => (unpivot.include_nulls ? [] : linksTo((all) => all).map((to) => link(to, 'filter')));
    const listed = entries.map(({ columns }) => columns);
    return tableFrom(source, [...others(source, listed, dialect), ...added], dropsNulls, dialect);
  }

  const table = tableOf(
    whole,
    entries.map(() => 'certain'),
  );
  const [only, second] = whole.sources;
  if (!only || second) return table;
  const isCalled = (column: string | number, name: string | null) =>
    String(column).toLowerCase() === name?.toLowerCase();
  const isLabel = ({ column }: KeyTest) => isCalled(column, label.name);

  return pickable(table, (given) => {
    const pick = byName(table.slots, given);
    const ofLabel = { ...pick, tests: pick.tests.filter(isLabel) };
    const branches = entries.map((entry) => {
      const constants = ofLabel.tests.map((test) => (entry.label ? constantFor(test, entry.label) : null));
      return constants.every((constant) => constant !== false) ? constants : null;
    });
    const choice = chooseBranches(branches, ofLabel);
    const rest = { ...pick, tests: pick.tests.filter((test) => !isLabel(test)) };
    const isValue = (column: string | number) => names.some((name) => isCalled(column, name));
    const ofSource = withColumns(rest, (column) => (isValue(column) ? LOST : column));
    const picked = choice && pickOnce(only.table, ofSource);
    if (!choice || !picked) return null;

    const source = {
      sources: [{ ...only, table: picked.table }],
      slots: picked.table.slots,
      rows: [link(picked.table.rows)],
    };
    const constants = pick.tests.map((test) =>
      isLabel(test) ? choice.constants[ofLabel.tests.indexOf(test)] : picked.constants[rest.tests.indexOf(test)],
    );
    return { table: tableOf(source, choice.fates), constants: constants.map((constant) => constant ?? null) };
  });
}
