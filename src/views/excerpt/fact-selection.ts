import { firstWhere } from '../../base/collections.js';
import type { StoredFact } from '../../format/answer-reader.js';
import type { DirectoryCell, FactPartRange } from '../../format/generated/types.js';

const MOST_FACTS = 50_000;
/** Facts with a finding come on top of the others. */
const MOST_WITH_FINDINGS = 200_000;

/** The largest number of facts that each cell can keep, so that all together stay within `most`. It is at least 1. */
function evenShare(sizes: readonly number[], most: number): number {
  const kept = (share: number): number => sizes.reduce((sum, size) => sum + Math.min(size, share), 0);
  return Math.max(1, firstWhere(most + 1, (share) => kept(share) > most) - 1);
}

/** The facts that the report holds: all of them or, of a huge filing, each cell's first and those with a finding. */
export class FactSelection {
  /** How many facts with a finding were beyond even their limit. */
  lostWithFindings = 0;
  /** How many more facts each cell may keep. */
  private readonly room = new Map<string, number>();
  private readonly addresses: string[];
  private roomForFindings: number;

  constructor(
    cells: readonly Pick<DirectoryCell, 'address' | 'facts'>[],
    most = MOST_FACTS,
    mostWithFindings = MOST_WITH_FINDINGS,
  ) {
    for (const { address, facts } of cells) this.room.set(address, (this.room.get(address) ?? 0) + facts);
    const share = evenShare([...this.room.values()], most);
    for (const [address, facts] of this.room) this.room.set(address, Math.min(facts, share));
    this.addresses = [...this.room.keys()].sort();
    this.roomForFindings = mostWithFindings;
  }

  /** Whether a cell of this part still has room. */
  wants({ first, last }: FactPartRange): boolean {
    const position = (test: (address: string) => boolean): number =>
      firstWhere(this.addresses.length, (at) => test(this.addresses[at] ?? ''));
    const own = this.addresses.slice(
      position((address) => address >= first.address),
      position((address) => address > last.address),
    );
    return own.some((address) => this.room.get(address));
  }

  /** Decides on the next facts. Those filed in the same place stay or go together, since they may disagree. */
  take(facts: readonly StoredFact[]): StoredFact[] {
    let before: StoredFact | undefined;
    return facts.filter((fact) => {
      const { address } = fact.kind;
      const room = this.room.get(address) ?? 0;
      if (room > 0) this.room.set(address, room - 1);
      const isDuplicate = () =>
        before?.kind.address === address && JSON.stringify(before.keys) === JSON.stringify(fact.keys);
      const isKept = room > 0 || isDuplicate() || this.keepsForFinding(fact);
      before = isKept ? fact : undefined;
      return isKept;
    });
  }

  private keepsForFinding({ detail }: StoredFact): boolean {
    if (!detail?.findings.length) return false;
    if (this.roomForFindings-- > 0) return true;
    this.lostWithFindings++;
    return false;
  }
}
