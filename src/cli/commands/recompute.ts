import { resolve } from 'node:path';
import { EvidenceError } from '../../base/errors.js';
import { EngineFailure } from '../../base/recompute-ports.js';
import { saveFile } from '../../base/save-file.js';
import type { RecomputationPlan } from '../../format/generated/types.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { recomputeBundle, sealedPlan } from '../../questions/recompute/recompute-bundle.js';
import { findFact } from '../../questions/trace/find-fact.js';
import { parseQuery } from '../../questions/trace/where.js';
import { type Database, withDatabase } from '../../recompute/database.js';
import { duckdbScript } from '../../recompute/duckdb-script.js';
import { pipelineScript } from '../../recompute/pipeline-script.js';
import { isReproduced, recomputeLines } from '../../views/terminal/recomputation.js';
import { tuneEngine } from '../../wiring/engine.js';
import { readSettings } from '../../wiring/read-settings.js';
import { withRecomputePorts } from '../../wiring/recomputing.js';
import type { Settings } from '../../wiring/settings.js';
import { openNamedBundle } from '../named-bundle.js';
import type { Flags } from '../options.js';
import { printResult } from '../output.js';

type RecomputeFlags = Flags & { where?: string[]; script?: string; dialect?: 'duckdb' | 'pipeline' };

async function scriptOf(plan: RecomputationPlan, flags: RecomputeFlags, settings: Settings): Promise<string> {
  if (flags.dialect === 'pipeline') return pipelineScript(plan);
  // A bucket's files are read from the working folder, into which they must be copied.
  const isRemote = settings.annex?.startsWith('s3://');
  const write = async (database: Database) => duckdbScript(database, plan, (hash, found) => (isRemote ? hash : found));
  return withRecomputePorts(settings, (ports) => withDatabase(plan, ports, write)).catch((error: unknown) => {
    throw error instanceof EngineFailure && error.hasEnded
      ? new EvidenceError('SOURCE_UNAVAILABLE', error.message)
      : error;
  });
}

export async function runRecompute(reference: string, text: string, flags: RecomputeFlags): Promise<void> {
  tuneEngine();
  const query = text ? parseQuery(text, flags.where) : undefined;
  const { bundle } = await openNamedBundle(reference, flags);
  const settings = await readSettings(flags, process.env);
  if (flags.script) {
    const plan = await sealedPlan(bundle, query && (await findFact(new StoredAnswers(bundle), query)).fact);
    if (!plan)
      throw new EvidenceError('USAGE', `${bundle.location} has no source data. Add \`source_data\` in a supplement.`);
    const script = resolve(flags.script);
    await saveFile(script, [Buffer.from(await scriptOf(plan, flags, settings))]);
    printResult(flags, { bundle_id: bundle.id, engine: null, missing_files: [], cells: [], script }, () => [script]);
    return;
  }
  if (flags.dialect) throw new EvidenceError('USAGE', '--dialect is that of a script. Give --script FILE.sql too.');
  const result = await withRecomputePorts(settings, (ports) => recomputeBundle(bundle, query, ports));
  printResult(flags, result, recomputeLines);
  process.exitCode = result.cells.length > 0 && result.cells.every(isReproduced) ? 0 : 1;
}
