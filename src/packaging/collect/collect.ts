import { distinct } from '../../base/collections.js';
import { jsonBytes } from '../../base/json.js';
import type { Annex } from '../../base/recompute-ports.js';
import type { Store } from '../../base/storage-ports.js';
import { instantOf } from '../../base/time.js';
import { type EvidenceSet, filesOf, filingOf } from '../../evidence/evidence-set.js';
import type { CatalogServer, Inputs, LineageServer } from '../../evidence/input-ports.js';
import { type ConstantRows, notingConstantRows } from '../../evidence/lineage/constant-rows.js';
import { readLineageEvidence, withMarts } from '../../evidence/lineage/lineage-evidence.js';
import type { Lineage } from '../../evidence/lineage/resolve.js';
import { isFile } from '../../evidence/lineage/spelling.js';
import { sqlParserLoader } from '../../evidence/lineage/sql/parser.js';
import { namesTableByRule } from '../../evidence/mapping/apply-entry.js';
import type { Mapping } from '../../evidence/mapping/read-mapping.js';
import { storedMapping } from '../../evidence/mapping/source.js';
import { SOURCES } from '../../evidence/sources.js';
import type { CatalogSettings, EvidenceKind } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { conform } from '../../format/schemas.js';
import { collectLineage } from './collect-lineage.js';
import { collectConstantRows, collectSourceData } from './collect-source-data.js';
import { collectTaxonomy } from './collect-taxonomy.js';
import { dropReplaced, gapsStillOpen, takeEarlierEvidence } from './earlier-evidence.js';
import { filingPreview } from './filing-preview.js';
import { Gathering } from './gathering.js';
import type { Request } from './read-request.js';
import { requestDigest, statementsOf } from './statements.js';
import { takeFiles, takeFiling, takeRequest } from './take-files.js';
import { dropUnusedSql, retakingManifests } from './unused-sql.js';

export interface CollectPorts {
  inputs: Inputs;
  /** An empty folder for the evidence set. */
  folder: string;
  now: () => Date;
  lineageServer?: LineageServer;
  catalogServer?: CatalogServer;
  /** Read only, and only for a supplement. */
  archive?: Store;
  /** Where the source data is kept, if anywhere. */
  annex?: Annex;
  progress?: (step: string) => void;
}

export interface CollectSettings {
  requiredEvidence?: EvidenceKind[];
  catalog?: CatalogSettings;
}

const REQUIRED_BY_DEFAULT: EvidenceKind[] = ['taxonomy', 'mapping', 'lineage', 'validation', 'glossary'];

async function collectGlossary(
  server: CatalogServer,
  settings: CatalogSettings,
  { mapping, lineage }: { mapping: Mapping; lineage: Lineage | undefined },
  gathering: Gathering,
): Promise<void> {
  const tables = (lineage?.nodes ?? []).filter((node) => !isFile(node));
  const question = {
    tables: tables.map(({ namespace, table }) => ({ namespace, table })),
    terms: distinct(mapping.entries.flatMap(({ term }) => term ?? [])),
  };
  const replies = await gathering.attempt('glossary', 'OpenMetadata', () => server(question, settings));
  if (replies) await gathering.store('glossary', 'OpenMetadata', replies, null);
}

/** Takes the files that the request names, on top of those of the bundle that it supplements, if any. */
async function collectFiles(request: Request, ports: CollectPorts, now: string, gathering: Gathering) {
  const { values } = request;
  const { supplements } = values;
  const filing = await takeFiling(request, ports.inputs, gathering);
  try {
    const earlier = supplements
      ? await takeEarlierEvidence({ ...values, supplements }, filing, ports.archive, gathering)
      : undefined;
    const earlierLineage = earlier && (await readLineageEvidence(gathering, earlier.statements));
    await collectTaxonomy(SOURCES.taxonomy.paths.of(values), filing, gathering);
    const statements = statementsOf(values, now, earlier?.statements);
    const preview = filingPreview(filing, statements, gathering);
    const taking = { request: values, filingName: filingOf(gathering).name, preview };
    await retakingManifests(gathering, () => takeFiles(taking, gathering));
    await collectSourceData(values.source_data ?? [], gathering, ports.annex);
    const replaced = earlier ? dropReplaced(values, earlier, gathering) : [];
    const { entries } = storedMapping(await gathering.sources('mapping'));
    const martsByRule = entries.some(namesTableByRule) ? (await preview()).entries.map(({ table }) => table) : [];
    return { earlier, earlierLineage, statements, replaced, martsByRule };
  } finally {
    filing.close();
  }
}

/** Reads everything from outside, screens it and leaves the bytes that will be sealed. Only the filing can fail it. */
export async function collectEvidence(
  request: Request,
  settings: CollectSettings,
  ports: CollectPorts,
): Promise<EvidenceSet> {
  const { values } = request;
  const now = instantOf(ports.now());
  const gathering = new Gathering(ports.folder, ports.inputs);
  const loadParser = sqlParserLoader();
  // A supplement's runs may be those of the earlier bundle, whose rows other events cannot stand for.
  const constantRows: ConstantRows | undefined =
    values.source_data?.length && !values.supplements ? new Map() : undefined;

  ports.progress?.('Collecting the filing and its reports');
  const files = await notingConstantRows(constantRows, () => collectFiles(request, ports, now, gathering));
  const { earlier, earlierLineage, statements, replaced } = files;

  ports.progress?.('Collecting the lineage');
  const evidence = withMarts(await readLineageEvidence(gathering, statements), files.martsByRule);
  const references = values.lineage?.events === undefined ? undefined : SOURCES.lineage.paths.of(values);
  const lineage = await notingConstantRows(constantRows, () =>
    collectLineage(
      { references, server: ports.lineageServer, evidence, earlier: earlierLineage, loadParser },
      gathering,
    ),
  );
  if (constantRows && lineage) await collectConstantRows(constantRows, lineage, gathering, ports.annex);
  await dropUnusedSql(evidence.marts, lineage, gathering);

  const catalog = settings.catalog ?? earlier?.catalog ?? {};
  if (ports.catalogServer && values.glossary === undefined && filesOf(gathering, 'glossary').length === 0) {
    ports.progress?.('Collecting the glossary');
    await collectGlossary(ports.catalogServer, catalog, { mapping: evidence.mapping, lineage }, gathering);
  }

  await takeRequest(request, gathering);
  const earlierGaps = earlier ? gapsStillOpen(earlier, replaced, statementsOf(values, now), gathering) : [];
  const collection = {
    collected_at: now,
    request_digest: requestDigest(values, gathering.contents),
    statements,
    required_evidence: settings.requiredEvidence ?? earlier?.required_evidence ?? REQUIRED_BY_DEFAULT,
    catalog,
    files: gathering.files,
    gaps: [...earlierGaps, ...gathering.gaps],
  };
  await gathering.write(MEMBERS.collection, jsonBytes(conform('collection', collection, MEMBERS.collection)));
  return { folder: ports.folder, collection, loadParser, mapping: evidence.mapping };
}
