import type { Catalog } from '../catalog/catalog.js';
import { checkFindings } from '../checks/check-notices.js';
import type { Checks } from '../checks/interpret-checks.js';
import type { RunLog } from '../controls/run-log.js';
import { runLogEvidence } from '../controls/run-log-evidence.js';
import type { Lineage } from '../lineage/resolve.js';
import type { Run } from '../lineage/runs.js';
import type { ColumnTrace } from '../lineage/trace-column.js';
import { distinct } from '../model/collections.js';
import type { QualityEvidence, StoredTrace } from '../model/generated/types.js';
import { type Finding, mergeRemarks } from '../model/notices.js';
import { businessDefinition } from './business-definition.js';
import { qualityEvidence } from './quality-evidence.js';
import { runLogContext } from './run-log-context.js';
import { securityControls } from './security-controls.js';

/** What all the facts of one mart column have in common. */
export type ColumnAnswer = Omit<StoredTrace, 'id' | 'runs'> & { runs: Run[] };

export interface ColumnEvidence {
  lineage: Lineage;
  checks: Checks;
  catalog: Catalog;
  runLog: RunLog;
  health: readonly Finding[];
}

function adverseChecks({ filing, column_checks, table_checks, undetermined_checks }: QualityEvidence): Finding[] {
  const onPath = [column_checks, table_checks].flatMap(({ failed, errored, warned }) => [
    ...failed,
    ...errored,
    ...warned,
  ]);
  return [...filing.exceptions, ...onPath, ...undetermined_checks].flatMap(checkFindings);
}

/** Joins every kind of evidence along one mart column's path. */
export function columnAnswer(trace: ColumnTrace, term: string | null, evidence: ColumnEvidence): ColumnAnswer {
  const { path } = trace;
  const filingRun = evidence.lineage.anchor.run;
  const quality = qualityEvidence(evidence.checks, path);
  const definition = businessDefinition(evidence.catalog, path, term);
  const security = securityControls(evidence.catalog, path);
  const log = runLogEvidence(evidence.runLog, path, runLogContext(trace, filingRun));
  const tables = new Set(path.tables.map(({ table }) => table));
  const findings = [...adverseChecks(quality), ...evidence.health.filter(({ subject }) => tables.has(subject))];
  return {
    ...trace.lineage,
    runs: distinct([...(filingRun ? [filingRun] : []), ...trace.runs]),
    run_log: log.runLog,
    business_definition: definition.definition,
    quality_evidence: quality,
    security_controls: security.controls,
    ...mergeRemarks([trace, { findings }, definition, security, log]),
  };
}

/** An unmapped fact has only what concerns the whole filing. */
export function unmappedAnswer({ checks, lineage }: ColumnEvidence): ColumnAnswer {
  const quality = qualityEvidence(checks, null);
  return {
    lineage_status: 'none',
    lineage_chain: [],
    sources: [],
    runs: lineage.anchor.run ? [lineage.anchor.run] : [],
    run_log: null,
    business_definition: null,
    quality_evidence: quality,
    security_controls: null,
    gaps: [],
    findings: adverseChecks(quality),
  };
}
