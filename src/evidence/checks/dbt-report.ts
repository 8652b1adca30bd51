import { distinct } from '../../base/collections.js';
import { asArray, asObject, asObjects, asText, type JsonObject } from '../../base/json.js';
import { toInstant } from '../../base/time.js';
import { counted, listed, present } from '../../base/wording.js';
import type { CheckOutcome } from '../../format/generated/types.js';
import { type Gap, gap } from '../../format/notices.js';
import { type DbtNodes, texts, typeOfId } from '../dbt/manifest.js';
import { definitionOf, freshnessThreshold } from '../dbt/test-definition.js';
import { CAVEATS } from './caveats.js';
import { asCount, asFigure, type ReadCheck, type ReadReport, readCheck } from './read-report.js';
import type { ReportDocument } from './report-form.js';

const TESTING_COMMANDS = new Set(['test', 'build', 'retry']);
// `success` is what a test gets for merely compiling, so it is not here.
const TEST_OUTCOMES = new Map<unknown, CheckOutcome>([
  ['pass', 'passed'],
  ['fail', 'failed'],
  ['warn', 'warned'],
  ['error', 'errored'],
  ['skipped', 'skipped'],
]);
const FRESHNESS_OUTCOMES = new Map<unknown, CheckOutcome>([
  ['pass', 'passed'],
  ['warn', 'warned'],
  ['error', 'failed'],
  ['runtime error', 'errored'],
]);

const idOf = (result: JsonObject) => asText(result.unique_id) ?? '';
const statusOf = (result: JsonObject) => asText(result.status)?.toLowerCase();
const instantOf = (value: unknown) => toInstant(asText(value) ?? '') ?? null;
const isTest = (result: JsonObject) => ['test', 'unit_test'].includes(typeOfId(idOf(result)));

function testCheck(
  result: JsonObject,
  args: JsonObject,
  manifest: DbtNodes | undefined,
  reportTime: string | null,
): ReadCheck {
  const { tolerant, ...definition } = definitionOf(idOf(result), manifest);
  const ranTests = args.which === undefined || TESTING_COMMANDS.has(String(args.which));
  const outcome = (ranTests && TEST_OUTCOMES.get(statusOf(result))) || 'not_executed';
  const passed = outcome === 'passed';
  const counts = (passed && !tolerant) || outcome === 'failed' || outcome === 'warned';
  const execution = asObjects(result.timing).find((step) => step.name === 'execute');
  return readCheck({
    ...definition,
    outcome,
    time: instantOf(execution?.started_at) ?? reportTime,
    examined_nothing: passed && args.empty === true,
    unexpected_count: counts ? asCount(result.failures) : null,
    notes: present(
      ...definition.notes,
      passed && tolerant && definition.threshold && 'dbt does not report failing rows that stay within the threshold.',
      passed && args.empty === true && 'It passed on no rows: dbt ran with --empty.',
      args.sample !== undefined && CAVEATS.sample,
      outcome === 'not_executed' && `Its status "${statusOf(result) ?? ''}" does not show that it ran.`,
    ),
  });
}

function freshnessCheck(result: JsonObject, manifest: DbtNodes | undefined, reportTime: string | null): ReadCheck {
  const { tolerant: _, ...definition } = definitionOf(idOf(result), manifest);
  const age = asFigure(result.max_loaded_at_time_ago_in_s);
  return readCheck({
    ...definition,
    outcome: FRESHNESS_OUTCOMES.get(statusOf(result)) ?? 'not_executed',
    time: instantOf(result.snapshotted_at) ?? reportTime,
    threshold: freshnessThreshold(asObject(result.criteria)) ?? definition.threshold,
    observed: age && `${Math.round(Number(age))} seconds old`,
  });
}

/** The manifest of the same invocation; else the one that knows most of the results and contradicts none. */
function manifestFor(results: JsonObject[], invocation: unknown, manifests: readonly DbtNodes[]): DbtNodes | undefined {
  const own = manifests.find(({ metadata }) => invocation !== undefined && metadata.invocation_id === invocation);
  if (own) return own;
  const agrees = ({ nodes }: DbtNodes) =>
    results.every((result) => {
      const defined = nodes.get(idOf(result))?.relation_name;
      return !defined || !result.relation_name || defined === result.relation_name;
    });
  const known = ({ nodes }: DbtNodes) => results.filter((result) => nodes.has(idOf(result))).length;
  return manifests.filter((manifest) => agrees(manifest) && known(manifest) > 0).sort((a, b) => known(b) - known(a))[0];
}

function borrowedManifest(name: string, manifest: DbtNodes): Gap {
  return gap(
    'DBT_MANIFEST_OTHER_RUN',
    name,
    `The tables and thresholds of ${name} come from ${manifest.name}, which another dbt invocation wrote.`,
    'Copy manifest.json together with run_results.json, before the next dbt command overwrites them.',
  );
}

/** Reads run_results.json or sources.json. Models and hooks are not checks. `builtAt` is as `lastBuilt` gives it. */
export function readDbt(
  { kind, body, name, member }: ReportDocument,
  manifests: readonly DbtNodes[],
  builtAt: ReadonlyMap<string, string> = new Map(),
): ReadReport {
  const metadata = asObject(body.metadata);
  const args = asObject(body.args);
  const results = asArray(body.results).map(asObject);
  const manifest = manifestFor(results, metadata.invocation_id, manifests);
  const time = instantOf(metadata.generated_at);
  const freshness = kind === 'dbt_freshness';
  const checks = freshness
    ? results.map((result) => freshnessCheck(result, manifest, time))
    : results.filter(isTest).map((result) => testCheck(result, args, manifest, time));
  const command = freshness ? 'source freshness' : asText(args.which)?.replace(/^generate$/, 'docs generate');
  const broken = results.filter(
    (result) => !freshness && !isTest(result) && /error|fail|partial/.test(statusOf(result) ?? ''),
  );
  const unrun = checks.filter(({ outcome }) => outcome === 'skipped' || outcome === 'not_executed').length;
  const lasting = present(
    !freshness &&
      command &&
      !TESTING_COMMANDS.has(command) &&
      `dbt ${command} runs no tests, and overwrites the results of a command that did`,
    args.empty === true && 'dbt ran with --empty, on no rows',
  );
  const undone = present(
    broken.length > 0 && `dbt could not build ${listed(broken.map(idOf))}`,
    unrun > 0 && `${counted(unrun, 'check')} did not run`,
  );
  const damage = present(results.some((result) => !idOf(result)) && 'a result has no id');
  const [doubt = null] = [...lasting, ...undone, ...damage];
  const isRebuilt = (result: JsonObject) => time !== null && (builtAt.get(idOf(result)) ?? '') > time;
  const dates = texts([metadata.env, args.vars].flatMap((named) => Object.values(asObject(named))));
  // Freshness is always a command of its own, so its manifest is expected to come from another.
  const borrowed =
    manifest && !freshness && checks.length > 0 && manifest.metadata.invocation_id !== metadata.invocation_id;
  return {
    name,
    member,
    tool: 'dbt',
    toolVersion: asText(metadata.dbt_version) ?? null,
    subject: command ? `dbt ${command}` : null,
    time,
    periods: distinct(dates.map((date) => date.slice(0, 10))),
    checks,
    notes: present(
      manifest && `Tables and columns come from ${manifest.member}.`,
      command === 'retry' && 'A retry holds only what did not succeed before.',
    ),
    doubt,
    lacksOnlyResults: undone.length > 0 && lasting.length + damage.length === 0 && broken.every(isRebuilt),
    gaps: borrowed ? [borrowedManifest(name, manifest)] : [],
  };
}

/** What a manifest defines and no report holds: a selector can miss tests, and a failing query drops its source. */
export function checksWithoutResult(
  manifest: DbtNodes,
  reported: ReadonlySet<string | null>,
  withFreshness: boolean,
): ReadCheck[] {
  return [...manifest.nodes].flatMap(([id, node]) => {
    const type = typeOfId(id);
    const due = type === 'test' || (type === 'source' && withFreshness && freshnessThreshold(asObject(node.freshness)));
    if (!due || reported.has(id) || asObject(node.config).enabled === false) return [];
    const { tolerant: _, ...definition } = definitionOf(id, manifest);
    return readCheck({
      ...definition,
      outcome: 'not_executed',
      time: null,
      notes: ['No report holds a result for it.'],
    });
  });
}
