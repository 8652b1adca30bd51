import { describe, expect, it } from 'vitest';
import { EvidenceError } from '../../../../src/base/errors.js';
import { mappingMatcher } from '../../../../src/evidence/mapping/match-mapping.js';
import { readMapping } from '../../../../src/evidence/mapping/read-mapping.js';
import { conform } from '../../../../src/format/schemas.js';
import { parseRequest } from '../../../../src/packaging/collect/read-request.js';
import { filledFiling, syntheticTable, taxonomyTexts } from '../../../support/synthetic-filing.js';
import { csvFilesOf, type Files, read, xmlOf, zipOf } from './reading.js';

const RUNS = Number(process.env.COREP_EVIDENCE_FUZZ_RUNS ?? 50);
const TOKENS = [
  ...'<>&"\',;:{}[]#*$\n\t\0é',
  ...['', 'null', '__proto__', 'constructor', '{"toString":1}', '[]', '1e999', '../', '&a [*a]', '<a/>', '!!binary '],
];

type Draw = (below: number) => number;

function seeded(seed: number): Draw {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

function mutated(original: string | Buffer, draw: Draw): Buffer {
  let text = Buffer.from(original).toString('latin1');
  for (let changes = 1 + draw(3); changes > 0; changes--) {
    const [at, from, token] = [draw(text.length), draw(text.length), TOKENS[draw(TOKENS.length)]];
    const [head, tail] = [text.slice(0, at), text.slice(at)];
    const edits = [
      () => head + String.fromCharCode(draw(256)) + tail.slice(1),
      () => head + tail.slice(1 + draw(40)),
      () => head + text.slice(from, from + draw(80)) + tail,
      () => head + token + tail,
      () => head + tail.replace(/\b\w+\b/, () => token),
      () => head + tail.replace(/(?<=[:[=])"[^"]*"/, () => token),
      () => head + tail.replace(/(?<=[:[=])"[^"]*"/, () => `"${token}"`),
    ];
    text = edits[draw(edits.length)]();
  }
  return Buffer.from(text, 'latin1');
}

function oneMutated(files: Record<string, string>, draw: Draw): Files {
  const name = Object.keys(files)[draw(Object.keys(files).length)];
  return { ...files, [name]: mutated(files[name], draw) };
}

const tables = [syntheticTable('C_01.00'), syntheticTable('C_28.00', { rows: 'open', sheets: 'open', first: 10 })];
const [filing, taxonomy] = [filledFiling(tables), taxonomyTexts(tables)];
const [xml, files] = [xmlOf(filing), csvFilesOf(filing)];
const [csv, zippedXml] = [zipOf(files), zipOf({ 'a.xbrl': xml })];
const YAML = `mappings:
  - {cell: "C 28.00 *", source_table: "m.t", source_column: "a", scale: "1000", dimensions: {qINC: "CP1"}}
  - concept_id: eba_met:qMET
    dimensions:
      qACK: qx10
    source_table: m.t
    source_column: b
origins: ["raw.*"]
`;
const CSV = 'cell,datapoint,dimensions,source_table,source_column,scale\nC 28.00 c0010,dp10,qINC=CP1,m.t,a,0.5\n';
const REQUEST = `{"submission_id":"a","filing":"f.zip","submitted_at":"2026-05-11T09:30:00Z","taxonomy":["t"],
"lineage":{"run_id":"r"},"approvals":[{"role":"preparer","by":"team"}],"adjustments":"none"}`;

async function readAll(bytes: string | Buffer, from: Files = taxonomy): Promise<void> {
  const { extract, facts, content, series } = await read(bytes, from);
  if (extract) conform('taxonomy', extract, 'the extract');
  expect(facts.filter(({ cells, cell }) => cells.length < 2 || cells[0] === cell)).toHaveLength(content.facts);
  series();
}

function map(name: string, bytes: Buffer): void {
  const kind = { cell: 'C 28.00 c0010', datapoint: 'dp10', concept: 'eba_met:qMET', unit: null, decimals: null };
  mappingMatcher(readMapping({ name, bytes }).entries)({ ...kind, dimensions: { qACK: 'eba_qTP:qx10' } })({
    qINC: 'CP1',
  });
}

describe('mutated input', () => {
  it.each<[string, (draw: Draw) => unknown]>([
    ['XML', (draw) => readAll(mutated(xml, draw))],
    ["a package's files", (draw) => readAll(zipOf(oneMutated(files, draw)))],
    ["a ZIP's bytes", (draw) => readAll(mutated(draw(2) ? csv : zippedXml, draw))],
    ['a taxonomy', (draw) => readAll(draw(2) ? csv : xml, oneMutated(taxonomy, draw))],
    ['a YAML mapping', (draw) => map('m.yaml', mutated(YAML, draw))],
    ['a CSV mapping', (draw) => map('m.csv', mutated(CSV, draw))],
    ['a request', (draw) => parseRequest('r.json', mutated(REQUEST, draw))],
  ])('gives a result or an error that names its file, for %s', async (_, attempt) => {
    const draw = seeded(8);
    const outcomes = { read: 0, refused: 0, unclear: [] as string[] };
    for (let run = 0; run < RUNS; run++) {
      try {
        await attempt(draw);
        outcomes.read++;
      } catch (error) {
        const named = /filing\.dat|\.(json|yaml|csv)\b/.test(String(error));
        if (error instanceof EvidenceError && error.code !== 'INTERNAL' && named) outcomes.refused++;
        else outcomes.unclear.push(`run ${run}: ${error}`);
      }
    }
    expect(outcomes.unclear).toEqual([]);
    expect(outcomes.refused).toBeGreaterThan(0);
  });
});
