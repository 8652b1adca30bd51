import { remembered } from '../../base/collections.js';
import type { EngineSession } from '../../base/recompute-ports.js';
import { createView, storeView, type View } from '../view.js';

/**
 * The expansions of all figures of one database. Most figures share their first steps, so each query gets one name.
 * Where the source data is small they are stored as tables: planning nested views then costs more than running them.
 */
export class SharedViews {
  private readonly names = new Map<string, string>();
  private readonly pending: View[] = [];
  private readonly session: EngineSession;
  readonly isStored: boolean;

  constructor(session: EngineSession, isStored: boolean) {
    this.session = session;
    this.isStored = isStored;
  }

  nameOf(sql: string): string {
    return remembered(this.names, sql, () => {
      const name = `"expansion ${this.names.size + 1}"`;
      this.pending.push({ name, sql });
      return name;
    });
  }

  /** Creates those of `needed` that do not exist yet, in order. */
  async create(needed: string[]): Promise<void> {
    for (const view of this.pending.filter(({ name }) => needed.includes(name))) {
      await (this.isStored ? storeView : createView)(view, this.session);
      this.pending.splice(this.pending.indexOf(view), 1);
    }
  }
}
