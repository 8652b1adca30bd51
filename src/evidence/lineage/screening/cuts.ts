import { REMOVED } from '../../../base/credentials.js';
import type { Piece } from './pieces.js';

export const REMOVED_STRING = `'${REMOVED}'`;
export const REMOVED_NAME = `"${REMOVED}"`;

/** The kinds of content that are taken out, as a file's record of removals names them. */
export type Removal = 'inserted rows' | 'credentials' | 'literals' | 'comments' | 'unreadable text';

interface Cut {
  start: number;
  end: number;
  text: string;
  removal: Removal;
}

/** The changes to one text of SQL. */
export class Cuts {
  /** Whether constant rows are left in. */
  readonly keepsRows: boolean;
  private readonly cuts: Cut[] = [];
  private readonly names = new Set<string>();
  private readonly doubted: Piece[] = [];

  constructor(keepsRows: boolean) {
    this.keepsRows = keepsRows;
  }

  replace(start: number, end: number, text: string, removal: Removal): void {
    this.cuts.push({ start, end, text, removal });
  }

  /** Takes out a literal. An empty one hides nothing. */
  remove(piece: Piece, removal: Removal): void {
    if (piece.text === "''") return;
    this.replace(piece.start, piece.end, piece.type === 'quoted' ? REMOVED_NAME : REMOVED_STRING, removal);
  }

  /** Notes a double-quoted text that stays. */
  keepName(piece: Piece): void {
    this.names.add(piece.text);
  }

  /** Takes out a double-quoted text, unless the same text stays elsewhere. */
  doubtName(piece: Piece): void {
    this.doubted.push(piece);
  }

  apply(sql: string): { sql: string; removed: Removal[] } {
    for (const piece of this.doubted) if (!this.names.has(piece.text)) this.remove(piece, 'literals');
    const parts: string[] = [];
    const removed = new Set<Removal>();
    let copied = 0;
    for (const { start, end, text, removal } of this.cuts.sort((a, b) => a.start - b.start || b.end - a.end)) {
      if (start < copied || sql.slice(start, end) === text) continue;
      parts.push(sql.slice(copied, start), text);
      removed.add(removal);
      copied = end;
    }
    return { sql: parts.join('') + sql.slice(copied), removed: [...removed].sort() };
  }
}
