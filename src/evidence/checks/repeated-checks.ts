import { addTo, distinct, groupsOf } from '../../base/collections.js';
import { canonicalJson } from '../../base/json.js';
import type { PlacedCheck } from './placed-report.js';
import { versionKey } from './table-versions.js';

function markDuplicate({ check }: PlacedCheck, original: PlacedCheck): void {
  check.relevance = 'duplicate';
  check.notes.push(`The same check is in ${original.check.member}, and is counted there.`);
}

const counts = ({ check }: PlacedCheck) => check.relevance === 'applies' || check.relevance === 'not_in_lineage';

/** One result in two files, such as a checkpoint's result beside the stored validation that it holds. */
function markCopies(checks: readonly PlacedCheck[]): void {
  const first = new Map<string, PlacedCheck>();
  for (const placed of checks.filter(({ check }) => check.scope !== 'filing' && check.tool !== 'openlineage')) {
    const key = canonicalJson({ ...placed.check, report: null, member: null, notes: null, id: placed.read.id });
    const original = first.get(key);
    if (!original) first.set(key, placed);
    else if (original.check.member !== placed.check.member) markDuplicate(placed, original);
  }
}

/** A test that `docs generate` only compiled adds nothing to a real result of the same test. */
function markCompiledOnly(tests: readonly PlacedCheck[]): void {
  const ran = new Map(
    tests.filter(({ check }) => check.outcome !== 'not_executed').map((test) => [test.read.id, test]),
  );
  for (const test of tests) {
    const original = ran.get(test.read.id);
    if (original && test.check.outcome === 'not_executed') markDuplicate(test, original);
  }
}

/** Old emitters give only the kind and the column; newer ones give the test's name, in one field or the other. */
function isAssertionOf({ read: assertion }: PlacedCheck, { read: test }: PlacedCheck): boolean {
  if (assertion.name === test.name || assertion.name === test.id) return true;
  const sameColumn = assertion.columns.join().toLowerCase() === test.columns.join().toLowerCase();
  return assertion.name === assertion.testType && assertion.testType === test.testType && sameColumn;
}

/** Finds the checks that may be the same dbt test as a given one: those on the same table versions. */
function sharingTables(checks: readonly PlacedCheck[]): (other: PlacedCheck) => PlacedCheck[] {
  const byVersion = new Map<string, PlacedCheck[]>();
  for (const placed of checks)
    for (const version of placed.placement.versions) addTo(byVersion, versionKey(version), placed);
  return ({ placement }) => distinct(placement.versions.flatMap((version) => byVersion.get(versionKey(version)) ?? []));
}

function markAssertions(assertions: readonly PlacedCheck[], tests: readonly PlacedCheck[]): void {
  const near = sharingTables(tests);
  // dbt's emitter puts a `relationships` test on the table that it compares against, so the name is looked up too.
  const byName = groupsOf(tests, ({ read }) => read.name);
  const taken = new Set<string>();
  for (const assertion of assertions) {
    const pair = (test: PlacedCheck) =>
      [test.read.id, assertion.check.report, assertion.check.time, ...assertion.check.tables].join('\0');
    const candidates = distinct([...near(assertion), ...(byName.get(assertion.read.name) ?? [])]);
    const twins = candidates.filter((test) => isAssertionOf(assertion, test) && !taken.has(pair(test)));
    const passed = assertion.check.outcome === 'passed';
    // A failure that dbt's results do not show comes from another execution, and must not disappear.
    const original =
      twins.find(({ check }) => (check.outcome === 'passed') === passed) ?? (passed ? twins[0] : undefined);
    if (!original) continue;
    taken.add(pair(original));
    markDuplicate(assertion, original);
  }
}

/** Marks the checks that another report already holds, so that no cell counts one twice. */
export function markDuplicates(checks: readonly PlacedCheck[]): void {
  const from = (tool: string) => checks.filter((placed) => counts(placed) && placed.check.tool === tool);
  markCopies(checks.filter(counts));
  markCompiledOnly(from('dbt'));
  markAssertions(
    from('openlineage'),
    from('dbt').filter(({ check }) => check.outcome !== 'not_executed'),
  );
}

/** The tests that no assertion reports either. */
export function notAsserted(tests: readonly PlacedCheck[], checks: readonly PlacedCheck[]): PlacedCheck[] {
  const near = sharingTables(
    checks.filter(({ check }) => check.tool === 'openlineage' && check.relevance === 'applies'),
  );
  return tests.filter((test) => !near(test).some((assertion) => isAssertionOf(assertion, test)));
}
