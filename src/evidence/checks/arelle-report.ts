import { distinct, remembered } from '../../base/collections.js';
import { compareText } from '../../base/json.js';
import { toInstant } from '../../base/time.js';
import { present } from '../../base/wording.js';
import type { CheckOutcome } from '../../format/generated/types.js';
import { gap } from '../../format/notices.js';
import {
  type Evaluations,
  entriesOf,
  evaluationsOf,
  fileOf,
  isLoaded,
  isValidated,
  type LogEntry,
  loadedPath,
  QUIET_LEVELS,
  ruleOf,
  runsOf,
  UNSATISFIED,
} from './arelle-log.js';
import { type ReadCheck, type ReadReport, readCheck } from './read-report.js';
import type { ReportDocument } from './report-form.js';

export interface ArelleReport extends ReadReport {
  entries: LogEntry[];
  /** The messages behind each check. */
  messages: Map<ReadCheck, LogEntry[]>;
}

interface LoggedRule {
  entries: LogEntry[];
  counts?: Evaluations;
}

const COULD_NOT_RUN = /^(?:IOerror|FileNotLoadable|xbrlce:unresolvable\w+)$|exception/i;
const ALWAYS_GRAVE = /^(?:xmlSchema|xbrl\w*|oim\w*|calc11e)[:.]/;

function isMild({ code, level }: LogEntry): boolean {
  if (level === null) return code === 'arelle:duplicateFacts';
  return level.startsWith('warning') || QUIET_LEVELS.test(level);
}

function lacksLevel(entry: LogEntry): boolean {
  return entry.level === null && !isMild(entry) && !ALWAYS_GRAVE.test(entry.code) && !COULD_NOT_RUN.test(entry.code);
}

function ruleOutcome(messages: LogEntry[], { entries, counts }: LoggedRule): CheckOutcome {
  if (entries.some((entry) => COULD_NOT_RUN.test(entry.code) && !entry.code.startsWith('message:'))) return 'errored';
  // A rule can also carry a message for being satisfied, which is logged as information.
  const informative = entries.every(({ code, level }) => code !== UNSATISFIED && QUIET_LEVELS.test(level ?? 'info'));
  if (counts?.unsatisfied === 0 && informative) return counts.satisfied > 0 ? 'passed' : 'not_executed';
  return messages.length > 0 && messages.every(isMild) ? 'warned' : 'failed';
}

function rulesOf(entries: LogEntry[]): Map<string, LoggedRule> {
  const rules = new Map<string, LoggedRule>();
  for (const entry of entries) {
    const evaluations = evaluationsOf(entry);
    const name = evaluations?.rule ?? ruleOf(entry);
    if (name === null) continue;
    const rule = remembered(rules, name, () => ({ entries: [] }));
    if (evaluations) {
      rule.counts = {
        satisfied: evaluations.satisfied + (rule.counts?.satisfied ?? 0),
        unsatisfied: evaluations.unsatisfied + (rule.counts?.unsatisfied ?? 0),
      };
    } else rule.entries.push(entry);
  }
  return rules;
}

function checkOf(name: string, rule: LoggedRule, time: string | null): [ReadCheck, LogEntry[]] {
  const worded = rule.entries.filter((entry) => entry.code !== UNSATISFIED);
  const messages = worded.length > 0 ? worded : rule.entries;
  const outcome = ruleOutcome(worded, rule);
  const { counts } = rule;
  const check = readCheck({
    name,
    scope: 'filing',
    outcome,
    time,
    // The EBA's rule v0717_m is the assertions v0717_m_0, v0717_m_1 and so on.
    aliases: [`message:${name}`, name.replace(/^(?:eba_)?(.+_[a-z])(?:_\d+)?$/i, '$1')],
    observed: counts ? `${counts.satisfied} satisfied, ${counts.unsatisfied} not satisfied` : null,
    unexpected_count: counts?.unsatisfied ?? messages.length,
    message: messages[0]?.text ?? null,
    notes: present(
      outcome === 'failed' &&
        (worded.length === 0 || worded.some(lacksLevel)) &&
        'The log does not say whether this is an error or a warning, so it counts as failed.',
    ),
  });
  return [check, messages];
}

function readRun({ name, member }: ReportDocument, entries: LogEntry[]): ArelleReport {
  const loaded = entries.find(isLoaded);
  const validated = entries.some(isValidated);
  const time = toInstant(/ secs at (\S+)/.exec(loaded?.text ?? '')?.[1] ?? '') ?? null;
  const rules = rulesOf(entries);
  // Arelle's order of assertions changes from run to run.
  const sorted = [...rules].sort(([a], [b]) => compareText(a, b));
  const messages = new Map(sorted.map(([rule, evidence]) => checkOf(rule, evidence, time)));
  const checks = [...messages.keys()];
  const failed = checks.some(({ outcome }) => outcome === 'failed' || outcome === 'errored');
  if (loaded && validated && !failed)
    checks.unshift(readCheck({ name: 'XBRL validation', scope: 'filing', outcome: 'passed', time }));
  const path = loaded ? loadedPath(loaded) : null;
  const unlevelled = checks.some((check) => check.outcome === 'failed' && messages.get(check)?.some(lacksLevel));
  return {
    name,
    member,
    tool: 'arelle',
    toolVersion: null,
    subject: fileOf(path ?? entries.flatMap((entry) => entry.refs).at(-1)?.href ?? '') || null,
    time,
    periods: distinct(entries.flatMap((entry) => entry.refs.flatMap((ref) => ref.instant ?? []))).sort(),
    checks,
    notes: present(
      loaded && 'The log names the file but holds no hash of it, so it does not show which bytes were validated.',
      time && 'Arelle logs local time without a zone; it is shown as UTC.',
      validated &&
        !sorted.some(([, rule]) => rule.counts) &&
        'The log has no assertion counts (--formulaAsserResultCounts), so it shows neither which rules ran nor failures without a message.',
    ),
    doubt: loaded && validated ? null : 'it does not show that a file was loaded and validated (-v, at log level info)',
    gaps: unlevelled
      ? [
          gap(
            'VALIDATION_LEVELS_MISSING',
            name,
            `${name} gives no levels, so warnings cannot be told from errors and count as failed.`,
            'Have Arelle write JSON: --logFile arelle.json.',
          ),
        ]
      : [],
    entries,
    messages,
  };
}

/** One report for each run in the log. Arelle gives no verdict, so each rule or message code becomes a check. */
export function readArelle(document: ReportDocument): ArelleReport[] {
  return runsOf(entriesOf(document.body)).map((entries) => readRun(document, entries));
}
