import { distinct } from '../base/collections.js';
import { asArray } from '../base/json.js';
import { matchSqlName } from '../base/names.js';
import type { SqlLibrary } from '../evidence/lineage/sql/parser.js';
import type { PlannedStep } from '../format/generated/types.js';
import { assumptionsAbout } from './export-profile.js';
import type { LoadedExport } from './load-export.js';
import { attempt, Obstacle, stepReason } from './sql/obstacle.js';
import { translateQuery } from './sql/queries.js';
import { type Relation, unavailable } from './sql/relation.js';
import type { Context } from './sql/scope.js';
import { translateStatements } from './sql/statements.js';
import { plainName } from './sql/tree.js';
import type { View } from './view.js';

function isGrouped({ shape }: Relation): boolean {
  if (shape?.kind === 'set') return shape.branches.every(({ relation }) => isGrouped(relation));
  if (shape?.kind !== 'select') return false;
  const [only, second] = shape.from;
  return shape.groups !== undefined || (only !== undefined && !second && isGrouped(only.relation));
}

/** A step of the plan in DuckDB's SQL. */
export interface TranslatedStep {
  planned: PlannedStep;
  relation: Relation;
  /** What must be created for it, in order: its CTEs, and last its own table. */
  views: View[];
  loaded?: LoadedExport;
  /** The steps that its SQL reads. */
  reads: TranslatedStep[];
  /** Its own and those of all that it reads. */
  assumptions: string[];
  /** The exports that it rests on, by their tables. */
  beganAt: string[];
}

/** Translates the steps of a plan, each after those that it reads. */
export class Translation {
  readonly steps = new Map<number, TranslatedStep>();
  private readonly library: SqlLibrary;
  private names = 0;

  constructor(library: SqlLibrary) {
    this.library = library;
  }

  freshName(hint: string): string {
    return plainName(hint, ++this.names);
  }

  /** `start` is the step's export, or why that cannot be had. */
  add(position: number, planned: PlannedStep, start?: LoadedExport | { obstacle: string }): TranslatedStep {
    const views: View[] = [];
    const reads: TranslatedStep[] = [];
    const assumed = [...planned.assumptions];
    const context: Context = {
      table: planned.table,
      assume: (what) => assumed.push(`in ${planned.table}, ${what}`),
      freshName: (hint) => this.freshName(hint),
      query: translateQuery,
      named: (hint, relation) => {
        if (relation.sql === null || relation.view) return relation;
        const name = this.freshName(hint);
        views.push({ name, sql: relation.sql, holdsTotals: isGrouped(relation) });
        return { ...relation, view: name };
      },
      tableNamed: (parts) => {
        const step = this.inputNamed(planned, parts.join('.'));
        if (!step)
          return unavailable(
            stepReason(planned.table, `its SQL reads ${parts.join('.')}, which the lineage does not pin`),
          );
        reads.push(step);
        return step.relation;
      },
    };
    const loaded = start && 'relation' in start ? start : undefined;
    if (loaded) assumed.push(...assumptionsAbout(planned, loaded.profile));
    const made = attempt(planned.table, () => {
      if (start && 'obstacle' in start) throw new Obstacle(start.obstacle, true);
      return start?.relation ?? this.translate(planned, context);
    });
    const relation = 'obstacle' in made ? unavailable(made.obstacle) : context.named(planned.table, made);
    const step: TranslatedStep = {
      planned,
      relation,
      views,
      loaded,
      reads: distinct(reads),
      assumptions: distinct([...reads.flatMap(({ assumptions }) => assumptions), ...assumed]),
      beganAt: loaded ? [planned.table] : distinct(reads.flatMap(({ beganAt }) => beganAt)),
    };
    this.steps.set(position, step);
    return step;
  }

  private inputNamed({ inputs }: PlannedStep, name: string): TranslatedStep | undefined {
    const [input, second] = matchSqlName(name, inputs, ({ names }) => names);
    return input && !second ? this.steps.get(input.step) : undefined;
  }

  private translate({ sql, dialect, obstacle, types }: PlannedStep, context: Context): Relation {
    if (sql === undefined) throw new Obstacle(obstacle ?? 'it has no SQL', obstacle !== undefined);
    if (dialect !== 'postgresql')
      throw new Obstacle(`its SQL is in the dialect ${dialect}, and only PostgreSQL's is translated`);
    const parsed = this.library.parse(sql, this.library.Dialect.PostgreSQL);
    if (!parsed.success) throw new Obstacle('its SQL does not parse');
    return translateStatements(asArray(parsed.ast), types, context);
  }
}
