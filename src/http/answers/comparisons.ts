import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { MIB } from '../../base/limit-table.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import type { DiffChange } from '../../format/generated/types.js';
import type { DiffStream } from '../../questions/diff/comparison.js';
import { streamDiff } from '../../questions/diff/diff.js';

const KEPT_BYTES = 32 * MIB;
const CHANGES_A_BLOCK = 200;

/** A finished comparison, as deflated JSON. */
interface Recording {
  sides: Pick<DiffStream, 'before' | 'after'>;
  blocks: Buffer[];
  rest: Buffer;
  outline: Buffer;
  bytes: number;
}

type Outline = Pick<DiffChange, 'cell' | 'path' | 'logic'>[];

export interface SharedDiff extends DiffStream {
  /** Whether `rest` covers the whole comparison before any change is taken. */
  isCounted: boolean;
  /** Enough of every change to sum them up, where that can be had without taking them. */
  outline?: () => Outline;
}

// A small result would keep zlib's larger buffer alive.
const packed = (value: unknown): Buffer => Buffer.from(deflateRawSync(JSON.stringify(value), { level: 1 }));
const unpacked = <T>(bytes: Buffer): T => JSON.parse(inflateRawSync(bytes).toString());

export async function* inBlocks(changes: AsyncIterable<DiffChange>): AsyncIterable<DiffChange[]> {
  let block: DiffChange[] = [];
  for await (const change of changes) {
    if (block.push(change) < CHANGES_A_BLOCK) continue;
    yield block;
    block = [];
  }
  yield block;
}

/** Null for a comparison that is too large to keep. */
async function recorded({ changes, rest, ...sides }: DiffStream): Promise<Recording | null> {
  const blocks: Buffer[] = [];
  const touched = new Set<string>();
  let bytes = 0;
  for await (const changed of inBlocks(changes)) {
    for (const { cell, path, logic } of changed) touched.add(JSON.stringify({ cell, path, logic }));
    const block = packed(changed);
    blocks.push(block);
    bytes += block.length;
    if (bytes > KEPT_BYTES) return null;
  }
  const last = packed(rest());
  const outline = packed([...touched].map((one) => JSON.parse(one)));
  return { sides, blocks, rest: last, outline, bytes: bytes + last.length + outline.length };
}

function replayed({ sides, blocks, rest, outline }: Recording): SharedDiff {
  async function* changes(): AsyncIterable<DiffChange> {
    for (const block of blocks) yield* unpacked<DiffChange[]>(block);
  }
  return {
    ...sides,
    changes: changes(),
    rest: () => unpacked(rest),
    outline: () => unpacked(outline),
    isCounted: true,
  };
}

/**
 * Compares for many people in the memory that one needs: they take turns, and the latest comparisons are kept.
 * A bundle's id stands for its content, so what is kept cannot go stale.
 */
export class Comparisons {
  private readonly kept = new Map<string, Recording | null>();
  private lastTurn: Promise<unknown> = Promise.resolve();

  /** `use` has the comparison to itself until it is done. */
  read<T>(before: OpenBundle, after: OpenBundle, use: (diff: SharedDiff) => Promise<T>): Promise<T> {
    const turn = this.lastTurn.then(async () => {
      const recording = await this.recordingOf(before, after);
      return use(recording ? replayed(recording) : { ...(await streamDiff(before, after)), isCounted: false });
    });
    this.lastTurn = turn.then(
      () => undefined,
      () => undefined,
    );
    return turn;
  }

  private async recordingOf(before: OpenBundle, after: OpenBundle): Promise<Recording | null> {
    const key = before.id + after.id;
    const known = this.kept.get(key);
    const recording = known === undefined ? await recorded(await streamDiff(before, after)) : known;
    this.kept.delete(key);
    let bytes = [recording, ...this.kept.values()].reduce((sum, one) => sum + (one?.bytes ?? 0), 0);
    for (const [oldest, one] of this.kept) {
      if (bytes <= KEPT_BYTES) break;
      bytes -= one?.bytes ?? 0;
      this.kept.delete(oldest);
    }
    this.kept.set(key, recording);
    return recording;
  }
}
