import { underKey } from '../request-paths.js';
import type { EvidenceSource } from '../source.js';
import { hasScopeColumns, type RunLog, readRunLog, screenRunLog } from './run-log.js';

export const RUN_LOG = {
  files: 'one',
  paths: underKey('run_log'),
  screen: async (file, { preview }) => screenRunLog(file, hasScopeColumns(file) ? (await preview()).series : undefined),
  read: ([file], { absence }): RunLog => (file ? readRunLog(file) : { status: absence }),
  listing: {
    position: 8,
    absent: { message: 'No run log was supplied.', remedy: 'Name it under `run_log`.' },
    principles: { 3: 'Control totals as the pipeline reported them', 4: 'Row counts and rejections, stage by stage' },
  },
} satisfies EvidenceSource;
