import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toInstant } from '../../../src/base/time.js';
import type * as Library from '../../../src/index.js';
import { runId } from '../../support/pipeline-events.js';
import { traced } from '../../unit/evidence/lineage/resolving.js';
import { eventsOf, SUBMITTED_AT } from './events.js';
import type { Claim } from './judge.js';
import { ROW } from './long-marts.js';
import { isLong, MART, type Pipeline } from './pipelines.js';

const ORIGINS = ['raw.*'];
const FILING = join(import.meta.dirname, '../../fixtures/own-funds/filing.zip');
const CELL = { cell: 'C 01.00 r0020 c0010', datapoint: 'dp33411' };
const ONE_ROW = { conditions: [{ column: 'code', value: ROW, comparison: 'code' as const }], hasOtherKeys: false };

export const QUESTION = { marts: [MART.table], origins: ORIGINS, submittedAt: toInstant(SUBMITTED_AT) };

/** What the resolver says from the screened events that a bundle would keep. */
export function resolvedClaim(pipeline: Pipeline): Claim {
  const rows = isLong(pipeline) ? ONE_ROW : undefined;
  const { used } = traced(eventsOf(pipeline), QUESTION, MART.column, rows);
  const { status, said } = traced(used, QUESTION, MART.column, rows);
  return { status, sources: said.sources };
}

/** What a bundle says that is sealed in this empty folder. Given another release's library, it judges that release. */
export async function sealedClaim(
  pipeline: Pipeline,
  library: typeof Library,
  signingKey: string,
  folder: string,
): Promise<Claim> {
  const saved = (name: string, content: unknown) => {
    writeFileSync(join(folder, name), JSON.stringify(content));
    return join(folder, name);
  };
  const where = isLong(pipeline) ? { code: ROW } : undefined;
  const mappings = [{ ...CELL, source_table: MART.table, source_column: MART.column, where }];
  const request = saved('request.json', {
    submission_id: `seed-${pipeline.seed}`,
    filing: FILING,
    submitted_at: SUBMITTED_AT,
    mapping: saved('mapping.json', { mappings, origins: ORIGINS }),
    lineage: { events: [saved('events.json', eventsOf(pipeline))], run_id: runId('file') },
  });
  const { location } = await library.packageFiling(request, { archive: join(folder, 'archive'), signingKey });
  const { answer } = await library.traceCell(location, CELL.datapoint);
  return { status: answer.lineage_status, sources: answer.sources };
}
