import type { EngineSession } from '../base/recompute-ports.js';
import { causeOf } from './failures.js';

/** A query under a name of its own. */
export interface View {
  name: string;
  sql: string;
  /** Whether all its rows come from aggregating. */
  holdsTotals?: boolean;
}

export async function createView({ name, sql }: View, session: EngineSession): Promise<void> {
  await session.run(`CREATE VIEW ${name} AS ${sql}`);
}

/**
 * Stores a view's rows as a table, so that they are worked out once. One value that cannot be calculated fails the
 * whole table. The view is then created after all, since it fails only where that value is read.
 */
export async function storeView(view: View, session: EngineSession): Promise<void> {
  const cause = await session.run(`CREATE TABLE ${view.name} AS ${view.sql}`).then(() => undefined, causeOf);
  if (cause !== undefined) await createView(view, session);
}
