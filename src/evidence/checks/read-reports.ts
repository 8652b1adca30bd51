import { asObject, compareText } from '../../base/json.js';
import type { SourceFile } from '../../base/source-file.js';
import type { Gap } from '../../format/notices.js';
import { type DbtNodes, dbtNodesOf } from '../dbt/manifest.js';
import { lastBuilt } from '../dbt/recorded-runs.js';
import { type ArelleReport, readArelle } from './arelle-report.js';
import { checksWithoutResult, readDbt } from './dbt-report.js';
import { readGx } from './gx-report.js';
import type { ReadCheck, ReadReport } from './read-report.js';
import { documentsOf, type ReportDocument } from './report-form.js';
import { applyTies, type Tie } from './ties.js';

export interface ReadReports {
  documents: ReportDocument[];
  arelle: ArelleReport[];
  /** Great Expectations and dbt. */
  data: ReadReport[];
  manifests: DbtNodes[];
  /** The dotted names of the models that dbt builds as views. */
  views: string[];
  gaps: Gap[];
}

function viewsOf({ nodes, tableNames }: DbtNodes): string[] {
  const views = [...nodes].filter(
    ([id, node]) => id.startsWith('model.') && asObject(node.config).materialized === 'view',
  );
  return views.flatMap(([id]) => tableNames.get(id) ?? []);
}

export function readReports(files: readonly SourceFile[], ties: readonly Tie[]): ReadReports {
  const documents = [...files].sort((a, b) => compareText(a.member, b.member)).flatMap(documentsOf);
  const ofKind = (...kinds: string[]) => documents.filter(({ kind }) => kinds.includes(kind));
  const manifests = dbtNodesOf(documents, 'dbt_manifest');
  const builtAt = lastBuilt(ofKind('dbt_results'));
  const dbt = ofKind('dbt_results', 'dbt_freshness').map((document) => readDbt(document, manifests, builtAt));
  const gx = applyTies(ofKind('gx').flatMap(readGx), ties);
  return {
    documents,
    arelle: ofKind('arelle').flatMap(readArelle),
    data: [...gx.reports, ...dbt],
    manifests,
    views: manifests.flatMap(viewsOf),
    gaps: gx.gaps,
  };
}

/** Each check that some manifest defines and that is not among `reported`, once. */
export function unreportedChecks(
  { manifests, documents }: ReadReports,
  reported: readonly ReadCheck[],
): [DbtNodes, ReadCheck][] {
  const seen = new Set(reported.map(({ id }) => id));
  const withFreshness = documents.some(({ kind }) => kind === 'dbt_freshness');
  return manifests.flatMap((manifest) => {
    const checks = checksWithoutResult(manifest, seen, withFreshness);
    for (const { id } of checks) seen.add(id);
    return checks.map((check): [DbtNodes, ReadCheck] => [manifest, check]);
  });
}
