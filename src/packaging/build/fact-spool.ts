import { closeSync, ftruncateSync, openSync, readSync, rmSync, writeSync } from 'node:fs';
import { remembered } from '../../base/collections.js';
import type { Keys } from '../../format/generated/types.js';
import { Lines } from './lines.js';

/** Rows wait in memory up to this many characters, and on disk beyond it. */
const SPILL_AT = 8 * 2 ** 20;

interface Bucket {
  waiting: Lines;
  spilled: [start: number, bytes: number][];
}

/** A fact between reading and writing. `keys` and `value` are JSON, which holds no raw tab or line break. */
export interface SpooledFact {
  keys: string;
  line: number;
  kind: number;
  value: string;
}

function factOf(row: string): SpooledFact {
  const afterKeys = row.indexOf('\t');
  const afterLine = row.indexOf('\t', afterKeys + 1);
  const afterKind = row.indexOf('\t', afterLine + 1);
  return {
    keys: row.slice(0, afterKeys),
    line: Number(row.slice(afterKeys + 1, afterLine)),
    kind: Number(row.slice(afterLine + 1, afterKind)),
    value: row.slice(afterKind + 1),
  };
}

function asFiled(group: SpooledFact[]): SpooledFact[] {
  return group.length > 1 ? group.sort((a, b) => a.line - b.line) : group;
}

const newBucket = (): Bucket => ({ waiting: new Lines('\n'), spilled: [] });

/** Sorts facts by address and keys. It holds only one address's facts in memory at a time. */
export class FactSpool {
  private readonly buckets = new Map<string, Bucket>();
  private waiting = 0;
  private size = 0;
  private readonly file: number;
  private readonly path: string;

  constructor(path: string) {
    this.path = path;
    this.file = openSync(path, 'w+');
  }

  add(address: string, keys: Keys, line: number, kind: number, value: string | null): void {
    const row = `${JSON.stringify(keys)}\t${line}\t${kind}\t${JSON.stringify(value)}`;
    remembered(this.buckets, address, newBucket).waiting.add(row);
    this.waiting += row.length;
    if (this.waiting > SPILL_AT) this.spill();
  }

  clear(): void {
    this.buckets.clear();
    this.waiting = 0;
    this.size = 0;
    ftruncateSync(this.file);
  }

  addresses(): string[] {
    return [...this.buckets.keys()].sort();
  }

  /** The facts of one address in order of their keys. Those with equal keys come together, as they were filed. */
  *groups(address: string): Iterable<SpooledFact[]> {
    const { waiting, spilled } = this.buckets.get(address) ?? newBucket();
    const texts = [...spilled.map(([start, bytes]) => this.readBack(start, bytes)), waiting.text()];
    const text = texts.filter(Boolean).join('\n');
    let group: SpooledFact[] = [];
    for (const row of text ? text.split('\n').sort() : []) {
      const fact = factOf(row);
      if (group[0]?.keys === fact.keys) group.push(fact);
      else {
        if (group.length > 0) yield asFiled(group);
        group = [fact];
      }
    }
    if (group.length > 0) yield asFiled(group);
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
      const bytes = Buffer.from(bucket.waiting.text());
      if (bytes.length === 0) continue;
      for (let done = 0; done < bytes.length; )
        done += writeSync(this.file, bytes, done, bytes.length - done, this.size + done);
      bucket.spilled.push([this.size, bytes.length]);
      bucket.waiting = new Lines('\n');
      this.size += bytes.length;
    }
    this.waiting = 0;
  }
}
