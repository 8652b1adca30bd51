import { describe, expect, it } from 'vitest';
import { readMapping } from '../../../../src/evidence/mapping/read-mapping.js';

const mappingOf = (text: string | Buffer, name = 'mapping.yaml') => readMapping({ name, bytes: Buffer.from(text) });
const entry = (rest: string) => `mappings:\n  - {source_table: m.t, source_column: a, ${rest}}\n`;
const YAML =
  'mappings:\n  - cell: C 01.00 r0020 c0010\n    source_table: m.t\n    source_column: 0010\n    scale: 1000\n';
const CSV = 'cell,source_table,source_column,scale\nC 01.00 r0020 c0010,m.t,0010,1000\n';
const JSON_TEXT =
  '{"mappings":[{"cell":"C 01.00 r0020 c0010","source_table":"m.t","source_column":"0010","scale":1e3}]}';

describe('a mapping', () => {
  it.each<[string, string | Buffer, string]>([
    ['YAML', YAML, 'm.yaml'],
    ['a bare list', YAML.replace('mappings:\n', ''), 'm.yml'],
    ['YAML under another ending', YAML, 'm.txt'],
    ['YAML in a Markdown fence', `\`\`\`yaml\n${YAML}\`\`\`\n`, 'm.yaml'],
    ['YAML with a no-break space after a key', YAML.replace('scale: ', 'scale:\u00a0'), 'm.yaml'],
    ['YAML indented with no-break spaces', YAML.replace('    scale', `${'\u00a0'.repeat(4)}scale`), 'm.yaml'],
    ['YAML in UTF-16', Buffer.from(`\uFEFF${YAML}`, 'utf16le'), 'm.yaml'],
    [
      'YAML with keys for other tools',
      `${YAML}    team: capital\n    row: "0020"\n    description: x\nowner: y\n`,
      'm.yaml',
    ],
    ['JSON', JSON_TEXT, 'm.json'],
    ['JSON with a comment', `// Own funds\n${JSON_TEXT}`, 'm.json'],
    ['CSV', CSV, 'm.csv'],
    ['CSV under another ending', CSV, 'm.txt'],
    [
      "a spreadsheet's CSV",
      'Mapping\r\n\r\nCell;Mart table;Mart column;Scale;Note\r\nC 01.00 r0020 c0010;m.t;="0010";1000,0;x\r\n',
      'm.csv',
    ],
  ])('is read from %s', (_, text, name) => {
    expect(mappingOf(text, name).entries).toMatchObject([
      { subject: 'C 01.00 r0020 c0010', isPattern: false, table: 'm.t', column: '0010', scale: '1000' },
    ]);
  });

  it('names dimensions by their local names, in YAML and in CSV', () => {
    const csv = 'concept_id,dimensions,source_table,source_column\nqABJ,eba_dim_4.0:qACK=qx1; qINC = CP 1,m.t,a\n';
    const yaml = entry('concept_id: qABJ, dimensions: {"eba_dim_4.0:qACK": qx1, qINC: CP 1}');
    expect(mappingOf(csv, 'm.csv').entries).toEqual(mappingOf(yaml).entries);
    expect(mappingOf(yaml).entries[0].dimensions).toEqual({ qACK: 'qx1', qINC: 'CP 1' });
  });

  it('carries origins, hops, reports and layers', () => {
    const rest =
      'origins: [raw.*]\nlayers: [stg]\nreports: [{report: gx.json, table: t}]\nhops: [{table: t, column: c, inputs: [{table: u, column: d}]}]';
    expect(mappingOf(YAML + rest)).toMatchObject({
      origins: ['raw.*'],
      layers: ['stg'],
      ties: [{ report: 'gx.json', table: 't' }],
      hops: [{ table: 't', column: 'c' }],
    });
  });

  it.each([
    ['', /mapping.yaml is empty/],
    [entry('cell: row 20'), /entry 1: "row 20" is not a cell/],
    [entry('label: x'), /entry 1: the entry names no fact/],
    [entry('datapoint: dp1, scale: 0'), /the scale "0"/],
    [entry('datapoint: dp1, scale: "1,000"'), /the scale "1,000"/],
    [entry('datapoint: dp1, scales: 1000'), /Write "scale"/],
    [entry('datapoint: dp1, dimension: {a: b}'), /Write "dimensions"/],
    [entry('datapoint: dp1, dimensions: {qINC: }'), /dimensions.qINC must be string/],
    [entry('datapoint: dp1, dimensions: {qINC: a, "d:qINC": b}'), /a dimension is named twice/],
    [entry('datapoint: dp1, keys: {qINC: a}'), /under "dimensions"/],
    [entry('cell: C 01.00, row: 0020'), /Write the whole cell/],
    [YAML.replace('    scale', 'scale'), /"scale" stands outside every entry/],
    [YAML.replace('m.t', '" "'), /source_table or source_column is blank/],
    [`${YAML}origin: [raw]`, /Write "origins"/],
    [`${YAML}    scale: 1`, /line 6, column 5: "scale" is given twice/],
    [`${YAML}---\n${YAML}`, /line 6, column 1: a second document begins/],
  ])('is refused whole for %j', (text, message) => {
    expect(() => mappingOf(text)).toThrow(message);
  });

  it.each([
    ['dimension', 'qINC=A', /line 2: .*Write "dimensions"/],
    ['qINC', 'A', /line 2: .*under "dimensions"/],
    ['Row', '0020', /line 2: .*Write the whole cell/],
    ['dimensions', 'qINC=A; qINC=B', /line 2: dimensions cannot be read/],
    ['scale', '"1,000"', /line 2: scale "1,000" is ambiguous/],
  ])('is refused as CSV with the column %s holding %s', (header, value, message) => {
    expect(() => mappingOf(`cell,source_table,source_column,${header}\nC 28.00,m.t,a,${value}\n`, 'm.csv')).toThrow(
      message,
    );
  });

  it('is refused past its size', () => {
    expect(() => mappingOf(Buffer.alloc(2 ** 24 + 1))).toThrow(/16 MiB for a mapping/);
  });
});

it('refuses an entry that is marked as switched off, since it would count', () => {
  const marked = (mark: string) => mappingOf(`- {cell: C 28.00 *, source_table: t, source_column: c, ${mark}}`);
  expect(() => marked('enabled: false')).toThrow('entry 1: "enabled" is not a key');
  expect(marked('enabled: true').entries).toHaveLength(1);
});

describe('hops and aliases as they are typed', () => {
  const hop = (rest: string) => mappingOf(`${YAML}hops:\n  - {table: "raw.*", ${rest}}\n`).hops;
  const alias = (name: string, means: string) => mappingOf(`${YAML}aliases: [{name: "${name}", means: "${means}"}]`);

  it.each(['true', 'True', 'yes', '"true"'])('reads same_columns: %s', (word) => {
    expect(hop(`same_columns: ${word}`)).toEqual([{ table: 'raw.*', same_columns: true }]);
  });

  it('refuses a hop that declares nothing, or two things', () => {
    expect(() => hop('same_columns: false')).toThrow('hop 1: the hop needs "column" and "inputs"');
    expect(() => hop('same_columns: perhaps')).toThrow('same_columns');
    expect(() => hop('same_columns: true, column: a')).toThrow('is about every column');
  });

  it('takes an alias only between two full names with the same stars', () => {
    expect(alias('pg://a/m.*', 'pg://b/db.m.*').aliases).toEqual([{ name: 'pg://a/m.*', means: 'pg://b/db.m.*' }]);
    expect(() => alias('m.*', 'pg://b/db.m.*')).toThrow('is not NAMESPACE/TABLE');
    expect(() => alias('pg://a/m.*', 'pg://b/db.m.t')).toThrow('write one * in both');
  });
});
