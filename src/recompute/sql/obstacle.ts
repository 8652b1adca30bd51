/** Why something cannot be recomputed. It never quotes a value of the source data. */
export class Obstacle extends Error {
  /** False where the message only says what the SQL does, and the step has yet to be named. */
  readonly isWorded: boolean;

  constructor(message: string, isWorded = false) {
    super(message);
    this.isWorded = isWorded;
  }
}

/** Refuses SQL that is not known to mean the same on DuckDB. `what` follows "its SQL uses". */
export function refuse(what: string): never {
  throw new Obstacle(`its SQL uses ${what}, which is not known to mean the same on DuckDB`);
}

export function stepReason(table: string, problem: string): string {
  return `${table} cannot be recomputed: ${problem}. An export of ${table} would bridge it.`;
}

/** What `translate` gives, or why the step that writes `table` cannot be translated. */
export function attempt<T>(table: string, translate: () => T): T | { obstacle: string } {
  try {
    return translate();
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    return { obstacle: error.isWorded ? error.message : stepReason(table, error.message) };
  }
}

const MOST_REASONS = 5;

/** A reason is one line, and several are kept apart so that each is said once. */
export function joinedReasons(reasons: string[]): string {
  return [...new Set(reasons.flatMap((reason) => reason.split('\n')))].slice(0, MOST_REASONS).join('\n');
}
