import { distinct, groupsOf } from '../../base/collections.js';
import { toDecimal } from '../../base/decimal.js';
import { grouped, joined, keysText } from '../../base/wording.js';
import { nameOf } from '../../format/address.js';
import { isCopy, stepFinder } from '../../format/chain.js';
import { filesText, withFeedsFolded, withLoadsFolded } from '../../format/feeds.js';
import type {
  CellAnswer,
  Check,
  LineageInput,
  LineageStep,
  Role,
  RunLogStage,
  XbrlFact,
} from '../../format/generated/types.js';
import { BASES, codeVersionText, isKnownOrigin } from '../../format/lineage-wording.js';
import { MEMBERS } from '../../format/members.js';
import { mayCarryAmount } from '../../format/roles.js';
import { amountInProse } from '../amounts.js';
import { clockTime } from '../display.js';
import { bridgeRows, settledSources } from '../sections/bridge.js';
import { allChecks } from '../sections/checks.js';
import { ownersText } from '../sections/definition.js';
import { ADJUSTMENTS, martMeasure } from '../sections/figure.js';
import { RECONCILIATION, VERDICTS } from '../statuses.js';
import type { Cite } from './citations.js';
import { flag, flagIn } from './prose.js';

function accuracyOf({ decimals }: XbrlFact): string | null {
  const step = /^[+-]?\d{1,2}$/.test(decimals ?? '') ? toDecimal(`1e${-Number(decimals)}`) : undefined;
  return step === undefined ? null : grouped(step);
}

function figurePart({ xbrl_fact: fact, mart_source: mart, adjustments }: CellAnswer, cite: Cite) {
  const amount = (value: string | null) => value && amountInProse(value, fact);
  const own = adjustments.entries.filter(({ match }) => match === 'exact' || match === 'other_cell');
  return {
    filed: {
      nil: fact.value === null,
      accuracy: accuracyOf(fact),
      ...fact.location,
      identifiers: joined([fact.datapoint, fact.concept]),
      repeats: fact.duplicates.length,
      cellDeclared: fact.cell_basis === 'declared',
      cite: cite(fact.member),
    },
    mart: mart && {
      column: `${mart.table}.${mart.column}`,
      value: mart.value && amountInProse(mart.value, martMeasure(mart, fact)),
      scale: mart.scale === '1' ? null : grouped(mart.scale),
      adjustments: amount(mart.adjustment_total),
      difference: amount(mart.difference?.replace('-', '') ?? null),
      result: flagIn(RECONCILIATION, mart.reconciliation),
      cite: cite(MEMBERS.snapshot, mart.member),
    },
    adjustments: {
      status: flagIn(ADJUSTMENTS, adjustments.status),
      entries: own.map((entry) => ({ ...entry, amount: amount(entry.amount), match: flag(entry.match) })),
      doubtful: adjustments.status === 'undetermined' || own.length < adjustments.entries.length,
      cite: cite(adjustments.member),
    },
  };
}

/** The steps that an amount flows through, and those that work out a column which selects its rows. */
function tellingSteps(chain: readonly LineageStep[]) {
  const stepOf = stepFinder(chain);
  const carrying = new Set(chain.slice(0, 1));
  for (const step of carrying)
    for (const input of step.inputs) {
      const next = stepOf(input);
      if (next && mayCarryAmount(input)) carrying.add(next);
    }
  const said = new Set([...carrying].flatMap(({ table, filters }) => filters?.map(({ text }) => table + text) ?? []));
  const addsFilter = ({ table, filters }: LineageStep) => filters?.some(({ text }) => !said.has(table + text));
  const selecting = chain.filter((step) => !carrying.has(step) && (!isCopy(step) || addsFilter(step)));
  return [...carrying, ...selecting].map((step) => ({ step, copy: isCopy(step), selects: !carrying.has(step) }));
}

function methodPart(answer: CellAnswer, cite: Cite) {
  const { business_definition: definition } = answer;
  return {
    definition: definition?.text && {
      term: definition.display_name ?? definition.term,
      text: definition.text,
      references: joined(
        definition.legal_references.map(({ name, url }) => name ?? url),
        '; ',
      ),
      owners: ownersText(definition.owners),
      cite: cite(definition.member),
    },
    lineage: flag(answer.lineage_status),
    filtered: answer.lineage_chain.some(({ filters }) => filters?.some(({ kind }) => kind !== 'filter')),
    steps: tellingSteps(withLoadsFolded(answer).lineage_chain).map(({ step, copy, selects }, at) => ({
      number: at + 1,
      table: step.table,
      column: step.column === '*' ? null : step.column,
      transform: copy ? null : step.transform,
      copy,
      selects,
      // A FILTER clause is part of the expression already.
      filters: (step.filters ?? [])
        .filter(({ kind }) => kind !== 'filter')
        .map((one) => ({ ...one, is: flag(one.kind) })),
      from: amountTables(step.inputs.filter(({ possible }) => !possible)),
      perhapsFrom: amountTables(step.inputs.filter(({ possible }) => possible)),
      groups: joined(distinct(step.inputs.map(({ role, column }) => role === 'group' && column))),
      basis: flagIn(BASES, step.basis),
      cite: cite(step.member),
    })),
  };
}

function amountTables(inputs: readonly LineageInput[]): string {
  return joined(distinct(inputs.filter(mayCarryAmount).map(({ table }) => table)));
}

/** Control totals are left out: they span rows that feed other cells, and can equal one. */
function countedStages(stages: readonly RunLogStage[]) {
  return stages.toReversed().flatMap(({ table, row_count, rows_rejected, rejections }) => {
    if (row_count === null) return [];
    const reasons = rejections.map(({ reason }) => reason);
    return {
      table,
      rows: grouped(row_count),
      rejected: rows_rejected && grouped(rows_rejected),
      reasons: joined(reasons, '; '),
    };
  });
}

function sourcePart(answer: CellAnswer, cite: Cite) {
  const { sources, run_log: log, recomputation } = answer;
  const settled = settledSources(answer);
  const bridge = bridgeRows(answer);
  const tables = groupsOf(
    withFeedsFolded(sources),
    ({ namespace, table, possible }) => `${namespace}\0${table}\0${possible}`,
  );
  const stages = countedStages(log?.stages ?? []);
  return {
    sourcesCite: sources.length > 0 ? cite(MEMBERS.snapshot) : null,
    sources: [...tables.values()].map((columns) => {
      const named = (test: (role: Role) => boolean): string =>
        joined(columns.map(({ role, column }) => test(role) && column !== '*' && column));
      return {
        table: columns[0].table,
        files: filesText(columns[0]),
        possible: columns[0].possible === true,
        settled: settled.find(({ table }) => table === columns[0].table)?.text ?? null,
        origin: flag(isKnownOrigin(columns[0].origin) ? columns[0].origin : null),
        amounts: named((role) => role === 'value'),
        counted: columns.some(({ role, column }) => role === 'value' && column === '*'),
        selecting: named((role) => !mayCarryAmount({ role })),
        unclear: named((role) => role !== 'value' && mayCarryAmount({ role })),
        columnsUnknown: columns.some(({ column }) => column === null),
      };
    }),
    bridge,
    bridgeCite: bridge.length > 0 ? cite(recomputation?.member ?? null) : null,
    stages,
    stagesCite: log && stages.length > 0 ? cite(log.member) : null,
  };
}

function checksPart({ quality_evidence: quality, validator_messages: messages }: CellAnswer, cite: Cite) {
  const view = (check: Check) => ({
    name: check.name,
    // A validator's rule spans cells, and so may the reason for waiving it. An observed value can be another cell.
    waivers: check.scope === 'filing' ? check.waivers.map(({ by }) => ({ by, reason: null })) : check.waivers,
    tables: joined(check.tables),
    columns: joined(check.columns),
    uncertain: quality.undetermined_checks.includes(check),
    outcome: check.examined_nothing ? flag('examined_nothing') : flagIn(VERDICTS, check.outcome),
    unexpected: check.unexpected_count,
    cite: cite(check.member),
  });
  const isAdverse = ({ outcome }: Check): boolean => ['failed', 'errored', 'warned'].includes(outcome);
  const onPath = [
    ...allChecks(quality.column_checks),
    ...allChecks(quality.table_checks),
    ...quality.undetermined_checks,
  ];
  const passed = onPath.filter(({ outcome, examined_nothing }) => outcome === 'passed' && !examined_nothing);
  return {
    checksCite: cite(quality.member),
    checks: [...onPath.filter((check) => !passed.includes(check)), ...passed].map(view),
    checksPassed: passed.length,
    checksAllPassed: passed.length === onPath.length,
    exceptions: [...onPath, ...messages].filter(isAdverse).map(view),
    uncovered: [...groupsOf(quality.uncovered, ({ table }) => table)].map(([table, columns]) => ({
      table,
      columns: joined(columns.map(({ column }) => column)),
    })),
  };
}

/** One figure, in the order in which supervisors ask. It leaves out whole SQL statements, which compute other cells. */
export function figureView(answer: CellAnswer, number: number, cite: Cite) {
  const { xbrl_fact: fact } = answer;
  return {
    number,
    name: joined([nameOf(fact), keysText(fact.keys)]),
    placed: fact.cell !== null,
    label: fact.label,
    value: amountInProse(fact.value, fact),
    ...figurePart(answer, cite),
    ...methodPart(answer, cite),
    ...sourcePart(answer, cite),
    ...checksPart(answer, cite),
    runs: answer.runs.toReversed().map((run) => ({
      job: run.job_name,
      id: run.run_id,
      tool: run.engine,
      code: codeVersionText(run),
      declared: run.declared === true,
      ended: run.ended_at && clockTime(run.ended_at),
      state: run.state === 'COMPLETED' ? null : run.state.toLowerCase(),
    })),
    runsCite: cite(...answer.runs.map(({ member }) => member)),
    codeUnknown: answer.runs.some(({ code_version, declared }) => code_version === null && !declared),
  };
}
