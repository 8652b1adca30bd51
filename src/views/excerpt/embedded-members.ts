import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { compareText } from '../../base/json.js';

/** The members that the report carries for its script, each gzipped and in Base64. */
export class EmbeddedMembers {
  private readonly packed = new Map<string, string>();

  async add(member: string, content: string | Buffer): Promise<void> {
    this.packed.set(member, (await promisify(gzip)(content)).toString('base64'));
  }

  list(): { member: string; content: string }[] {
    return [...this.packed].sort(([a], [b]) => compareText(a, b)).map(([member, content]) => ({ member, content }));
  }
}
