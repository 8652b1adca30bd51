import { describe, expect, it } from 'vitest';
import { caseWith, codes, packaged } from '../../../support/requests.js';
import { scratch } from '../../../support/scratch.js';

const model = (name: string, parents: string[] = [], materialized = 'table') => [
  `model.corep.${name}`,
  {
    resource_type: 'model',
    database: 'corep',
    schema: 'mart',
    name,
    config: { materialized },
    compiled_code: `select a from t where kind = 'SQL_OF_${name}'`,
    depends_on: { nodes: parents.map((parent) => `model.corep.${parent}`) },
  },
];
const manifest = JSON.stringify({
  metadata: { dbt_schema_version: 'https://schemas.getdbt.com/dbt/manifest/v12.json' },
  nodes: Object.fromEntries([
    model('inlined', [], 'ephemeral'),
    model('corep_c0100', ['inlined']),
    model('watch_list', ['corep_c0100']),
  ]),
});
const files = { 'manifest.json': manifest };

async function modelsWithSql(result: Awaited<ReturnType<typeof packaged>>) {
  return [...new Set([...(await result.allText()).matchAll(/SQL_OF_(\w+)/g)].map(([, name]) => name))].sort();
}

describe.each([
  ['validation', { validation: 'manifest.json' }],
  ['lineage.dbt', { lineage: { dbt: 'manifest.json' } }],
])('a manifest under %s', (_, named) => {
  it('loses the SQL of models that feed no cell, until a supplement needs it and names the file again', async () => {
    const archive = scratch();
    const first = await packaged(caseWith('own-funds', named, files), { archive });
    expect(await modelsWithSql(first)).toEqual(['corep_c0100', 'inlined']);
    expect(await first.allText()).toContain("the SQL of models on no filed cell's path");

    const mapping = 'mappings: [{cell: C 01.00 r0010 c0010, source_table: mart.watch_list, source_column: a}]';
    const supplement = (submission_id: string, supplements: string, more: object) => {
      const changes = { submission_id, supplements, mapping: 'new.yaml', lineage: undefined, ...more };
      return packaged(caseWith('own-funds', changes, { ...files, 'new.yaml': mapping }), { archive });
    };
    const second = await supplement('second', first.submission_id, {});
    expect(codes(second.gaps)).toContain('MODEL_SQL_NOT_KEPT manifest.json');

    const third = await supplement('third', 'second', named);
    expect(codes(third.gaps)).not.toContain('MODEL_SQL_NOT_KEPT manifest.json');
    expect(await modelsWithSql(third)).toEqual(['corep_c0100', 'inlined', 'watch_list']);
    expect(third.bundle.members.filter((member) => /sources\/.*manifest/.test(member))).toHaveLength(1);
  });
});
