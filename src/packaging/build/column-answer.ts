import { distinct } from '../../base/collections.js';
import { businessDefinition } from '../../evidence/catalog/business-definition.js';
import type { Catalog } from '../../evidence/catalog/catalog.js';
import { checkFindings } from '../../evidence/checks/check-notices.js';
import type { Checks } from '../../evidence/checks/interpret-checks.js';
import { qualityEvidence } from '../../evidence/checks/quality-evidence.js';
import type { Lineage } from '../../evidence/lineage/resolve.js';
import type { Run } from '../../evidence/lineage/runs.js';
import type { ColumnTrace } from '../../evidence/lineage/trace-column.js';
import { securityControls } from '../../evidence/policies/security-controls.js';
import type { RunLog } from '../../evidence/run-log/run-log.js';
import { runLogContext } from '../../evidence/run-log/run-log-context.js';
import { runLogEvidence } from '../../evidence/run-log/run-log-evidence.js';
import type { QualityEvidence, SensitiveContent, StoredTrace } from '../../format/generated/types.js';
import { type Finding, mergeRemarks } from '../../format/notices.js';

/** What all the facts of one mart column have in common. */
export type ColumnAnswer = Omit<StoredTrace, 'id' | 'runs'> & { runs: Run[] };

export interface ColumnEvidence {
  lineage: Lineage;
  checks: Checks;
  catalog: Catalog;
  run_log: RunLog;
  health: readonly Finding[];
  /** What looks personal or secret in the bundle's own sources. */
  content?: SensitiveContent;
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
  const security = securityControls(evidence.catalog, path, evidence.content);
  const log = runLogEvidence(evidence.run_log, path, runLogContext(trace, filingRun));
  const tables = new Set(evidence.health.length > 0 ? path.tables.map(({ table }) => table) : []);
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
