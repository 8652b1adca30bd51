import { closeSync, ftruncateSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import type { Keys } from '../model/generated/types.js';

/** Rows wait in memory up to this many characters, and on disk beyond it. */
const SPILL_AT = 8 * 2 ** 20;

interface Bucket {
  rows: string[];
  spilled: [start: number, bytes: number][];
}

/** A fact between reading and writing. `keys` and `value` are JSON, which holds no raw tab or line break. */
export interface SpooledFact {
  keys: string;
  line: number;
  kind: number;
  value: string;
}

/** Sorts facts by address and keys. It holds only one address's facts in memory at a time. */
export class FactSpool {
  private buckets = new Map<string, Bucket>();
  private waiting = 0;
  private size = 0;
  private readonly file: number;
  private readonly path: string;

  constructor(path: string) {
    this.path = path;
    this.file = openSync(path, 'w+');
  }

  add(address: string, keys: Keys, line: number, kind: number, value: string | null): void {
    let bucket = this.buckets.get(address);
    if (!bucket) {
      bucket = { rows: [], spilled: [] };
      this.buckets.set(address, bucket);
    }
    const row = [JSON.stringify(keys), line, kind, JSON.stringify(value)].join('\t');
    bucket.rows.push(row);
    this.waiting += row.length;
    if (this.waiting > SPILL_AT) this.spill();
  }

  clear(): void {
    [this.buckets, this.waiting, this.size] = [new Map(), 0, 0];
    ftruncateSync(this.file);
  }

  addresses(): string[] {
    return [...this.buckets.keys()].sort();
  }

  /** The facts of one address in order of their keys. Those with equal keys come together, as they were filed. */
  *groups(address: string): Iterable<SpooledFact[]> {
    const { rows = [], spilled = [] } = this.buckets.get(address) ?? {};
    const all = spilled.flatMap(([start, bytes]) => this.readBack(start, bytes).split('\n')).concat(rows);
    let group: SpooledFact[] = [];
    for (const row of all.sort()) {
      const [keys = '', line, kind, value = ''] = row.split('\t');
      if (group[0] && group[0].keys !== keys) {
        yield group.sort((a, b) => a.line - b.line);
        group = [];
      }
      group.push({ keys, line: Number(line), kind: Number(kind), value });
    }
    if (group.length > 0) yield group.sort((a, b) => a.line - b.line);
  }

  close(): void {
    closeSync(this.file);
    rmSync(this.path, { force: true });
  }

  private readBack(start: number, length: number): string {
    const bytes = Buffer.allocUnsafe(length);
    for (let done = 0; done < length; ) {
      const read = readSync(this.file, bytes, done, length - done, start + done);
      if (read === 0) throw new Error(`${this.path} was cut short while it was in use`);
      done += read;
    }
    return bytes.toString();
  }

  private spill(): void {
    for (const bucket of this.buckets.values()) {
      if (bucket.rows.length === 0) continue;
      const bytes = Buffer.from(bucket.rows.join('\n'));
      for (let done = 0; done < bytes.length; )
        done += writeSync(this.file, bytes, done, bytes.length - done, this.size + done);
      bucket.spilled.push([this.size, bytes.length]);
      bucket.rows = [];
      this.size += bytes.length;
    }
    this.waiting = 0;
  }
}
