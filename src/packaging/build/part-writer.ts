import type { FactDetail, FactPartRange, FactPosition, FactRow, StoredKind } from '../../format/generated/types.js';
import { conform } from '../../format/schemas.js';
import type { SpooledFact } from './fact-spool.js';
import type { FiledNames } from './filed-names.js';
import { Lines } from './lines.js';
import { numbered, PART_SIZE, type Payload } from './payload.js';

export const factPartMember = (position: number): string => numbered('data/facts/part', position);

/** Fills one part with facts, in the order of their coming. Their keys and values are JSON already. */
export class PartWriter {
  private readonly kinds = new Map<number, StoredKind>();
  private readonly kindLines = new Lines(',\n');
  private readonly rowLines = new Lines(',\n');
  /** Each kind's first row and those with a detail. The others differ from them only in texts and a line number. */
  private readonly rowsToCheck: FactRow[] = [];
  private size = 0;
  private first: FactPosition | undefined;
  private readonly last: FactPosition = { address: '', keys: '' };
  private readonly describe: (kind: number) => StoredKind;
  private readonly names: FiledNames;

  constructor(describe: (kind: number) => StoredKind, names: FiledNames) {
    this.names = names;
    this.describe = describe;
  }

  get isFull(): boolean {
    return this.size > PART_SIZE;
  }

  add(address: string, { keys, kind, value, line }: SpooledFact, detail: FactDetail | null): void {
    const isNewKind = !this.kinds.has(kind);
    if (isNewKind) this.addKind(kind);
    if (isNewKind || detail) this.rowsToCheck.push([JSON.parse(keys), kind, JSON.parse(value), line, detail]);
    const row = `[${keys},${kind},${value},${line},${detail && JSON.stringify(detail)}]`;
    this.rowLines.add(row);
    this.size += row.length;
    if (keys !== this.last.keys) this.names.noteKeys(keys);
    this.first ??= { address, keys };
    this.last.address = address;
    this.last.keys = keys;
  }

  /** Writes the part, if it has a fact, and adds it to `parts`. */
  async close(payload: Payload, parts: FactPartRange[]): Promise<void> {
    if (!this.first) return;
    const member = factPartMember(parts.length);
    const { names } = this.names.stored();
    const namesLine = names ? `"names":${JSON.stringify(names)},\n` : '';
    conform('fact-part', { kinds: Object.fromEntries(this.kinds), facts: this.rowsToCheck }, member);
    const text = `{${namesLine}"kinds":{\n${this.kindLines.text()}\n},"facts":[\n${this.rowLines.text()}\n]}\n`;
    await payload.write(member, 'fact-part', text);
    parts.push({ member, first: this.first, last: this.last });
  }

  private addKind(id: number): void {
    const kind = this.describe(id);
    const line = `"${id}":${JSON.stringify(kind)}`;
    this.kinds.set(id, kind);
    this.names.noteCell(kind.cell);
    this.kindLines.add(line);
    this.size += line.length;
  }
}
