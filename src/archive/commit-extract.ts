import pMap from 'p-map';
import { canonicalJson } from '../base/json.js';
import type { StoredObject } from '../base/storage-ports.js';
import { openBag } from '../bundle/open-bundle.js';
import type { PayloadFile } from '../bundle/write-bag.js';
import type { ExtractInfo } from '../format/bundle-info.js';
import type { ExtractContents } from '../format/generated/types.js';
import { append, type CommitPorts } from './append.js';
import { openStored, originals, PARALLEL_READS } from './chain.js';
import { type ExtractEntry, extractEntry } from './extracts.js';
import { extractFolder } from './keys.js';

export interface ExtractDraft extends Pick<ExtractInfo, 'series' | 'original' | 'recorded'> {
  contents: ExtractContents;
  payload: readonly PayloadFile[];
  /** START-HERE.html. It is called again after each lost race. */
  report(info: ExtractInfo): Promise<string>;
}

/** Within this time the same extract is a repeated command. After it, it was sent again, and that is recorded. */
const REPEAT_MS = 24 * 3_600_000;

/** Seals an extract as the next of its series' chain, unless it has just been recorded. */
export async function commitExtract(
  { series, original, recorded, contents, payload, report }: ExtractDraft,
  ports: CommitPorts,
): Promise<{ entry: ExtractEntry; created: boolean }> {
  const { store } = ports;
  const folder = extractFolder(series);
  const isRepeat = (entry: ExtractEntry): boolean =>
    canonicalJson(entry.contents) === canonicalJson(contents) &&
    Math.abs(ports.now().getTime() - Date.parse(entry.info.sealedAt)) < REPEAT_MS;
  const open = (object: StoredObject) => (recorded ? openStored(store, object) : openBag(store.ranges(object)));
  let firstNeeded: number | undefined;
  const { link, created } = await append<ExtractEntry>(
    {
      async list() {
        await store.recover?.(folder);
        const objects = originals(await store.list(folder));
        // Only the end of the chain matters here, so damage to an old extract does not stop a new one.
        firstNeeded ??= Math.max(objects.length - 1, 0);
        return pMap(
          objects.slice(firstNeeded),
          async (object) => extractEntry(await open(object), object),
          PARALLEL_READS,
        );
      },
      existing: (chain, sealed) => chain.find(({ id }) => sealed.has(id)) ?? chain.find(isRepeat),
      async content(_, seal) {
        const info: ExtractInfo = { ...seal, kind: 'extract', series, original, recorded };
        return { info, payload, report: await report(info) };
      },
    },
    ports,
  );
  return { entry: link, created };
}
