import { join } from 'node:path';
import { expect, it } from 'vitest';
import { served } from './served.js';

it('warns on the page of a figure that format 1 judged lineage by looser rules', async () => {
  const { ask } = served(join(import.meta.dirname, '../../fixtures/format-1/archive'));
  const bundle = (await ask('reporting', '/api/v1/register')).json.bundles[0].bundle_id;
  const [{ cell }] = (await ask('reporting', '/api/v1/cells', { bundle })).json.cells;
  expect((await ask('reporting', '/trace', { bundle, cell })).text).toContain('judged its lineage by looser rules');
});
