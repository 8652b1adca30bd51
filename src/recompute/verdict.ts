import { remembered } from '../base/collections.js';
import { headerKey } from '../base/tables/headers.js';
import { csvBytes } from '../base/tables/write-csv.js';
import { capitalised } from '../base/wording.js';
import { factName } from '../evidence/fact-address.js';
import { comparable, type RowCondition } from '../evidence/mapping/row-conditions.js';
import { ExportedMart } from '../evidence/marts/mart-export.js';
import { reconcile } from '../evidence/marts/reconcile.js';
import type { Series } from '../format/bundle-info.js';
import type { Fact } from '../format/fact.js';
import type { AdjustmentEvidence, MartSource, Recomputation } from '../format/generated/types.js';
import { MEMBERS } from '../format/members.js';
import { type Finding, finding } from '../format/notices.js';
import { bridgeKey, linesOf, type MartPart, type MartRows } from './mart-rows.js';
import type { Outcome } from './recompute.js';
import { joinedReasons } from './sql/obstacle.js';

/** A fact with what its bundle says of it. Packaging and `recompute` give the same, and so agree. */
export interface JudgedFact {
  fact: Fact;
  source: Pick<MartSource, 'table' | 'column' | 'where' | 'scale'> | null;
  adjustments: AdjustmentEvidence;
  /** The gaps of the fact's kind. */
  gaps: readonly { code: string }[];
}

const NOT_COMPARABLE: Partial<Record<NonNullable<MartSource['reason']>, string>> = {
  no_mart_value: 'The recomputed row holds no number for it.',
  fact_not_numeric: 'The fact is not a number.',
  adjustments_unreadable: 'The adjustments cannot be read.',
  ambiguous_adjustment: 'It is not clear which adjustments are for this fact.',
  ambiguous_mart_value: 'The mapping does not say which recomputed row belongs to this fact.',
  precision_unknown: 'The fact states no accuracy.',
  other_currency: 'The recomputed row or an adjustment is in another currency.',
};

const NO_BRIDGE = 'No bridge was sealed, since packaging makes only so many. `rows` gives its counts from the annex.';

const notRecomputable = (...reasons: string[]): Recomputation => ({
  status: 'not_recomputable',
  value: null,
  reason: joinedReasons(reasons).replaceAll('\n', ' '),
});

/** What picks a fact's row from its mart. A value that is one of the fact's keys keeps its zeros. */
function conditionsOf({ fact, source }: Pick<JudgedFact, 'fact' | 'source'>): RowCondition[] {
  const keys = Object.values({ ...fact.kind.dimensions, ...fact.keys });
  return Object.entries(source?.where ?? {}).map(([column, value]) => ({
    column,
    value,
    comparison: keys.includes(value) ? 'key' : 'code',
  }));
}

/** Compares filed facts with the recomputed marts. */
export class Verdicts {
  private readonly outcome: Outcome;
  private readonly series: Series;
  private readonly tables = new Map<MartPart, ExportedMart>();
  private readonly domains = new Map<string[], Map<string, Set<string>>>();

  constructor(outcome: Outcome, series: Series) {
    this.outcome = outcome;
    this.series = series;
  }

  of(judged: JudgedFact): { recomputation: Recomputation; findings: Finding[] } {
    const recomputation = { ...this.judge(judged), member: MEMBERS.recomputation };
    if (recomputation.status !== 'differs') return { recomputation, findings: [] };
    const remedy =
      'Check that the exports are those that the pipeline read, then look for a change that no run records.';
    return {
      recomputation,
      findings: [finding('RECOMPUTATION_DIFFERS', factName(judged.fact), recomputation.reason ?? '', remedy)],
    };
  }

  /** The verdict on a fact and, if it has a recomputed value, what the columns of its row hold. */
  locate(judged: JudgedFact): { recomputation: Recomputation; row: Map<string, string | null> } {
    const row = new Map<string, string | null>();
    const recomputation = this.judge(judged, (part, line) => {
      const found = part.rows[linesOf(part).indexOf(line)];
      for (const [at, name] of part.columns.entries()) row.set(name, found?.[at] ?? null);
    });
    return { recomputation, row };
  }

  /** Why rows that were not computed may be the fact's own. */
  private doubts({ missing }: MartRows, conditions: RowCondition[]): string[] {
    const rulesOut = ([column, values]: [string, string[]], condition: RowCondition): boolean => {
      const { comparison, value } = condition;
      if (headerKey(column) !== headerKey(condition.column) || value === '') return false;
      const spellings = remembered(this.domains, values, () => new Map<string, Set<string>>());
      const possible = remembered(
        spellings,
        comparison,
        () => new Set(values.map((one) => comparable(one, comparison))),
      );
      return !possible.has(comparable(value, comparison));
    };
    return missing
      .filter(({ domains }) => !domains.some((domain) => conditions.some((condition) => rulesOut(domain, condition))))
      .map(({ obstacle }) => obstacle);
  }

  private tableOf(part: MartPart, table: string): ExportedMart {
    return remembered(this.tables, part, () => {
      const bytes = csvBytes([part.columns, ...part.rows.map((row) => row.map((value) => value ?? ''))]);
      return new ExportedMart({ name: table, member: MEMBERS.recomputation, bytes }, table, this.series);
    });
  }

  private judge(judged: JudgedFact, onRow?: (part: MartPart, line: number) => void): Recomputation {
    const { fact, source, adjustments } = judged;
    if (!source) return notRecomputable('The mapping names no mart column for this fact.');
    const { table, column } = source;
    const mart = this.outcome.marts.find((one) => one.table === table);
    if (!mart) return notRecomputable(this.outcome.failure ?? `No run is recorded as writing ${table}.`);
    const conditions = conditionsOf(judged);
    const needed = [column, ...conditions.map((condition) => condition.column)].map(headerKey);
    const obstacles = mart.obstacles.flatMap(([name, obstacle]) => (needed.includes(headerKey(name)) ? obstacle : []));
    const reasons = [...this.doubts(mart, conditions), ...obstacles];
    if (reasons.length > 0) return notRecomputable(...reasons);

    const part = mart.parts.find(({ columns }) => columns.some((name) => headerKey(name) === headerKey(column)));
    const found = part ? this.tableOf(part, table).valuesOf(column, conditions, fact) : { lacks: column };
    if ('lacks' in found) return notRecomputable(`The SQL of ${table} gives no column ${found.lacks}.`);
    const [match, second] = found;
    if (!match)
      return notRecomputable(
        `Recomputed, ${table} has no row for this fact. Check that the exports are of its period.`,
      );
    if (second)
      return notRecomputable(
        `Recomputed, ${table} has ${found.length} rows that fit this fact. Tell them apart with \`where\`.`,
      );

    if (part) onRow?.(part, match.row.line);
    const picked = conditions.map(({ value }) => value);
    const isOwn = Object.entries(fact.keys).every(([name, value]) => name in match.keys || picked.includes(value));
    const exact = isOwn && !judged.gaps.some(({ code }) => code.startsWith('MAPPING_'));
    const { martSource } = reconcile({
      ...source,
      fact,
      adjustments,
      mart: { status: 'found', row: match.row, exact },
    });
    const verdict = verdictOn(martSource, fact, mart);
    if (verdict.value === null || !part?.bridges) return verdict;
    const bridge = part.bridges[bridgeKey(match.row.line, column)];
    if (bridge === undefined) return { ...verdict, no_bridge: NO_BRIDGE };
    return bridge ? { ...verdict, bridge: { ...bridge, adjustments: martSource.adjustment_total ?? '0' } } : verdict;
  }
}

function verdictOn(compared: MartSource, fact: Fact, { beganAt, assumptions }: MartRows): Recomputation {
  const { reconciliation, reason, value, expected, difference, tolerance } = compared;
  if (reconciliation === 'not_comparable')
    return notRecomputable((reason && NOT_COMPARABLE[reason]) ?? 'It cannot be compared.');
  const grounds = { began_at: beganAt, ...(assumptions.length > 0 && { assumptions }) };
  if (reconciliation !== 'mismatch') return { status: 'reproduced', value, reason: null, ...grounds };
  if (assumptions.length > 0) {
    const doubt = 'The filed value did not come out, which may be due to what the evidence leaves open.';
    return { ...notRecomputable(doubt, ...assumptions.map((what) => `${capitalised(what)}.`)), ...grounds };
  }
  const worked = expected === value ? '' : `, which with scale and adjustments is ${expected}`;
  const message = `${fact.value} was filed, but the sealed SQL gives ${value} from the supplied source data${worked}. The difference is ${difference}; the filed accuracy allows ${tolerance}.`;
  return { status: 'differs', value, reason: message, ...grounds };
}
