import { writeCheckpoints } from '../../archive/checkpoint.js';
import { downloadBundle } from '../../archive/download.js';
import { counted } from '../../base/wording.js';
import type { CheckpointRow } from '../../format/generated/types.js';
import { noticeLines } from '../../views/terminal/notices.js';
import { existingArchive } from '../../wiring/archives.js';
import { readSettings } from '../../wiring/read-settings.js';
import { sealersOf } from '../../wiring/servers.js';
import { withWorkspace } from '../../wiring/workspace.js';
import type { Flags } from '../options.js';
import { printResult } from '../output.js';
import { signingKeyOf } from '../signing-key.js';

export async function runCheckpoint(flags: Flags & { output?: string }): Promise<void> {
  const settings = await readSettings(flags, process.env);
  const store = existingArchive(settings);
  const sealers = await sealersOf(await signingKeyOf(settings), settings);
  const { written, problems } = await withWorkspace((workspace) =>
    writeCheckpoints({ store, ...sealers, workspace, now: () => new Date() }),
  );
  const checkpoints: CheckpointRow[] = [];
  for (const { link, checkpoint } of written) {
    const copy = flags.output ? await downloadBundle(store.ranges(link.object), `${flags.output}/`) : undefined;
    checkpoints.push({
      checkpoint_id: link.id,
      version: link.info.version,
      location: link.location,
      path: copy?.path ?? null,
      ...checkpoint,
    });
  }
  printResult(flags, { checkpoints, problems }, (result) => [
    ...(written.length === 0 ? ['No checkpoint was written.'] : []),
    ...result.checkpoints.flatMap(({ entity, version, series, extracts = [], location, path }) => [
      `${entity}: checkpoint ${version} lists ${counted(series.length, 'series', 'series')}${extracts.length > 0 ? `, and the extracts of ${extracts.length}` : ''}`,
      `  ${path ?? location}`,
    ]),
    ...noticeLines('Problems', problems),
  ]);
  process.exitCode = problems.length > 0 ? 1 : 0;
}
