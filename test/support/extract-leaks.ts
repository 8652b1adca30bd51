// Searches extracts for other cells. It uses none of the code that decides what may be disclosed.
import { join } from 'node:path';
import { decodeHTML } from 'entities';
import { fileRanges } from '../../src/bundle/file-ranges.js';
import { openBundle } from '../../src/bundle/open-bundle.js';
import { respond } from '../../src/format/respond.js';
import { StoredAnswers } from '../../src/format/stored-answers.js';
import { extractCells } from '../../src/index.js';
import { unpacked } from './rezip.js';
import { scratch } from './scratch.js';
import { KEY } from './sealing.js';

const squeezed = (text: string) => text.replace(/\s+/g, ' ').trim();
const nameOf = ({ cell, keys }) => `${cell} ${JSON.stringify(keys)}`;
const sizes = (...amounts) => amounts.filter((amount) => Number(amount)).map((amount) => Math.abs(Number(amount)));
const sqlOf = ({ transform, filters }) => [
  ...(transform ?? '').split(';\n'),
  ...(filters ?? []).map(({ text }) => text),
];
const bare = (sql: string) => squeezed(sql.replace(/\/\*.*?\*\//g, '').replace(/ as \w+\s*$/, ''));

/** Every member as one text, names included, with the escapes of JSON and HTML undone. */
export function allText(files: Record<string, Buffer>): string {
  const textOf = ([name, bytes]: [string, Buffer]) => {
    const text = name.endsWith('.der') ? '' : String(bytes);
    return `${name} ${name.endsWith('.html') ? decodeHTML(text) : text.replace(/\\[nrt]/g, ' ').replaceAll('\\"', '"')}`;
  };
  return squeezed(Object.entries(files).map(textOf).join(' '));
}

async function answersOf(path: string) {
  const stored = new StoredAnswers(await openBundle(fileRanges(path)));
  const all = [];
  for await (const fact of stored.facts())
    all.push((await respond(stored, { fact, duplicates: [] }, { text: '', where: {} })).answer);
  return all;
}

/** What tells a cell: its amounts, its mart column and the SQL on its path. */
function marksOf({ xbrl_fact: fact, mart_source: mart, lineage_chain: chain, runs }) {
  return {
    name: nameOf(fact),
    cell: fact.cell,
    values: sizes(fact.value, mart?.value),
    column: mart?.column,
    sql: [...chain.flatMap(sqlOf).map(bare), ...runs.map(({ sql }) => squeezed(sql ?? ''))],
  };
}

function leaksIn(text: string, answer, components: string[], all: ReturnType<typeof marksOf>[]): string[] {
  const { xbrl_fact: fact, lineage_chain: chain, mart_source: mart } = answer;
  const related = all.filter(({ name }) => name === nameOf(fact) || components.includes(name));
  // A cell with the same value as a shown one, or with a column that the figure's own SQL reads, cannot be hidden.
  const ownValues = [...related.flatMap(({ values }) => values), ...sizes(mart?.adjustment_total)];
  const ownSql = chain.flatMap((step) => [step.column, ...step.inputs.map(({ column }) => column), ...sqlOf(step)]);
  const ownText = squeezed([...ownSql, ...related.map(({ column }) => column)].join(' '));
  const numbers = new Set(
    text.match(/(?<![\w.])\d[\d,]*(\.\d+)?(?!\w)/g).map((one) => Number(one.replaceAll(',', ''))),
  );
  const isTelling = (value: number) => String(value).replace(/^0\.0*|\./, '').length >= 4 || value < 1;
  // A plain word such as "value" is a column only where it stands as one.
  const asColumn = (name: string) =>
    new RegExp(/[\d_]/.test(name) ? `(?<![a-zA-Z0-9])${name}(?![a-zA-Z0-9])` : `("column": "|corep_\\w+\\.)${name}\\b`);
  const shownCells = [...related.map(({ cell }) => cell), ...fact.other_cells];
  // A shown cell's own row code can be the name of a column in another mart.
  const unaddressed = shownCells.reduce((rest, cell) => (cell ? rest.replaceAll(cell, '') : rest), text);
  const leaks = all
    .filter((other) => !related.includes(other))
    .flatMap(({ cell, values, column, sql }) => [
      ...values.filter((value) => isTelling(value) && numbers.has(value) && !ownValues.includes(value)),
      ...(column && !ownText.includes(column) && asColumn(column).test(unaddressed) ? [column] : []),
      ...sql.filter((one) => /[ (]/.test(one) && !ownText.includes(one) && text.includes(one)),
      ...(cell && !shownCells.includes(cell) && text.includes(cell) ? [cell] : []),
    ]);
  return [...new Set(leaks)].map((leak) => `${nameOf(fact)} shows ${leak}`);
}

/**
 * Makes an extract of each fact without keys and of every `step`th with keys. It lists what they show of unrelated
 * cells, and any of `secrets`.
 */
export async function leaksOfExtracts(path: string, { step = 1, secrets = [], spoil = (text: string) => text } = {}) {
  const answers = await answersOf(path);
  const marks = answers.map(marksOf);
  const output = join(scratch(), 'extract.zip');
  const asked = answers.filter(({ xbrl_fact: { keys } }, at) => Object.keys(keys).length === 0 || at % step === 0);
  const leaks: string[] = [];
  for (const answer of asked) {
    const { cell, datapoint, concept, keys } = answer.xbrl_fact;
    await extractCells(path, [{ cell: cell ?? datapoint ?? concept, where: keys }], { output, signingKey: KEY.path });
    const files = await unpacked(output);
    const [{ components }] = JSON.parse(String(files['data/answers.json'])).figures;
    const parts = components?.parts.flatMap(({ fact }) => (fact ? nameOf(fact) : [])) ?? [];
    const text = spoil(allText(files));
    leaks.push(...leaksIn(text, answer, parts, marks), ...secrets.filter((secret) => text.includes(secret)));
  }
  return { extracts: asked.length, leaks };
}
