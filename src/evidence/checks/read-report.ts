import type { Check, CheckOutcome, CheckTool } from '../../format/generated/types.js';
import type { Gap } from '../../format/notices.js';

/** A check as its report states it, before it is set against the filing and the lineage. */
export interface ReadCheck extends Omit<Check, 'tool' | 'report' | 'tables' | 'relevance' | 'waivers' | 'member'> {
  /** Each table checked, under every name that the lineage may know it by; the physical name first. */
  targets: string[][];
  /** Other names by which a waiver or an assertion may mean this check. */
  aliases: string[];
  /** dbt's unique id. */
  id: string | null;
  /** The generic test that this is an instance of, such as `not_null`. */
  testType: string | null;
}

export interface ReadReport {
  name: string;
  member: string;
  tool: CheckTool;
  toolVersion: string | null;
  subject: string | null;
  time: string | null;
  /** The reporting dates that the report claims; empty where it claims none. */
  periods: string[];
  checks: ReadCheck[];
  notes: string[];
  /** Why the report cannot count as passed even if none of its checks failed. */
  doubt: string | null;
  /** Set where the doubt is only about tests that did not run, and models that a later report built. */
  lacksOnlyResults?: boolean;
  gaps: Gap[];
}

export function readCheck(
  stated: Pick<ReadCheck, 'name' | 'scope' | 'outcome' | 'time'> & Partial<ReadCheck>,
): ReadCheck {
  return {
    columns: [],
    examined_nothing: false,
    threshold: null,
    observed: null,
    unexpected_count: null,
    rows_checked: null,
    message: null,
    notes: [],
    targets: [],
    aliases: [],
    id: null,
    testType: null,
    ...stated,
  };
}

export function isAdverse({ outcome }: { outcome: CheckOutcome }): boolean {
  return outcome === 'failed' || outcome === 'errored' || outcome === 'warned';
}

/** Whether the check really looked at data and reached a result. */
export function examinedData(check: Pick<Check, 'outcome' | 'examined_nothing' | 'scope'>): boolean {
  return ['passed', 'failed', 'warned'].includes(check.outcome) && !check.examined_nothing && check.scope !== 'logic';
}

export function asCount(value: unknown): number | null {
  return typeof value === 'number' && Number.isSafeInteger(value) && value >= 0 ? value : null;
}

/** A screened number as text. One that a double would round is text already. */
export function asFigure(value: unknown): string | null {
  return typeof value === 'number' || typeof value === 'string' ? String(value) : null;
}
