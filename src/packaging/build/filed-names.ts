import { parseCell } from '../../format/cell.js';
import type { StoredNames } from '../../format/generated/types.js';

/** A value such as `eba_CU:USD` in the JSON of a fact's keys. */
const MEMBER = /:"([\w.]+:[\w.]+)"/g;

/** Picks out of the taxonomy's names those that some facts need. */
export class FiledNames {
  private readonly tables = new Set<string>();
  private readonly members = new Map<string, string>();
  private readonly all: StoredNames | undefined;
  private readonly whole: FiledNames | undefined;

  /** Whatever is noted here is noted in `whole` too. */
  constructor(all: StoredNames | undefined, whole?: FiledNames) {
    this.all = all;
    this.whole = whole;
  }

  noteCell(cell: string | null): void {
    this.tables.add(parseCell(cell ?? '')?.table ?? '');
    this.whole?.noteCell(cell);
  }

  noteKeys(keysJson: string): void {
    if (!this.all) return;
    for (const [, member = ''] of keysJson.matchAll(MEMBER)) {
      const label = this.all.members[member];
      if (label === undefined) continue;
      this.members.set(member, label);
      this.whole?.members.set(member, label);
    }
  }

  /** To spread into a document. It is empty if the taxonomy has no names. */
  stored(): { names?: StoredNames } {
    if (!this.all) return {};
    const tables = this.all.tables.filter(({ table }) => this.tables.has(table));
    return { names: { tables, members: Object.fromEntries(this.members) } };
  }
}
