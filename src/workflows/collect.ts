import { collectLineage } from '../collect/collect-lineage.js';
import { collectTaxonomy } from '../collect/collect-taxonomy.js';
import { dropReplaced, gapsStillOpen, takeEarlierEvidence } from '../collect/earlier-evidence.js';
import { Gathering } from '../collect/gathering.js';
import { prunedEventsCheck } from '../collect/pruned-events.js';
import { pathsOf, type Request } from '../collect/read-request.js';
import { requestDigest, statementsOf } from '../collect/statements.js';
import { takeFiles, takeFiling, takeRequest } from '../collect/take-files.js';
import { isFile } from '../lineage/dataset-kinds.js';
import type { Lineage } from '../lineage/resolve.js';
import { type Mapping, NO_MAPPING, readMapping } from '../mapping/read-mapping.js';
import { type EvidenceSet, filesOf } from '../model/evidence-set.js';
import type { CatalogSettings, EvidenceKind } from '../model/generated/types.js';
import type { CatalogServer, Inputs, LineageServer } from '../model/input-ports.js';
import { jsonBytes } from '../model/json.js';
import { MEMBERS } from '../model/members.js';
import { conform } from '../model/schemas.js';
import type { Store } from '../model/storage-ports.js';
import { instantOf } from '../model/time.js';

export interface CollectPorts {
  inputs: Inputs;
  /** An empty folder for the evidence set. */
  folder: string;
  now: () => Date;
  lineageServer?: LineageServer;
  catalogServer?: CatalogServer;
  /** Read only, and only for a supplement. */
  archive?: Store;
  progress?: (step: string) => void;
}

export interface CollectSettings {
  requiredEvidence?: EvidenceKind[];
  catalog?: CatalogSettings;
}

const REQUIRED_BY_DEFAULT: EvidenceKind[] = ['taxonomy', 'mapping', 'lineage', 'validation', 'glossary'];

function catalogQuestion(mapping: Mapping, lineage: Lineage | undefined): Parameters<CatalogServer>[0] {
  return {
    tables: (lineage?.nodes ?? [])
      .filter((node) => !isFile(node))
      .map(({ namespace, table }) => ({ namespace, table })),
    terms: [...new Set(mapping.entries.flatMap(({ term }) => term ?? []))],
  };
}

/** Reads everything from outside, screens it and leaves the bytes that will be sealed. Only the filing can fail it. */
export async function collectEvidence(
  request: Request,
  settings: CollectSettings,
  ports: CollectPorts,
): Promise<EvidenceSet> {
  const { values } = request;
  const { supplements, lineage: named } = values;
  const [now, gathering] = [instantOf(ports.now()), new Gathering(ports.folder, ports.inputs)];
  ports.progress?.('Collecting the filing and its reports');
  const filing = await takeFiling(request, ports.inputs, gathering);
  try {
    const earlier = supplements
      ? await takeEarlierEvidence({ ...values, supplements }, filing, ports.archive, gathering)
      : undefined;
    const statements = statementsOf(values, now, earlier?.statements);
    const catalog = settings.catalog ?? earlier?.catalog ?? {};
    const prunedGaps =
      earlier && named?.events === undefined ? await prunedEventsCheck(earlier.statements, gathering) : undefined;
    await collectTaxonomy(pathsOf(values.taxonomy), filing, gathering);
    await takeFiles(values, gathering);
    const replaced = earlier ? dropReplaced(values, earlier, gathering) : [];

    ports.progress?.('Collecting the lineage');
    const [mapping = NO_MAPPING] = (await gathering.sources('mapping')).map(readMapping);
    const references = named?.events === undefined ? undefined : pathsOf(named.events);
    const lineage = await collectLineage({ references, server: ports.lineageServer, statements, mapping }, gathering);
    for (const notice of (lineage && prunedGaps?.(lineage)) ?? []) gathering.addGap('lineage', notice);
    const { catalogServer } = ports;
    if (catalogServer && values.glossary === undefined && filesOf(gathering, 'glossary').length === 0) {
      ports.progress?.('Collecting the glossary');
      const replies = await gathering.attempt('glossary', 'OpenMetadata', () =>
        catalogServer(catalogQuestion(mapping, lineage), catalog),
      );
      if (replies) await gathering.store('glossary', 'OpenMetadata', replies, null);
    }

    await takeRequest(request, gathering);
    const collection = {
      collected_at: now,
      request_digest: requestDigest(values, gathering.contents),
      statements,
      required_evidence: settings.requiredEvidence ?? earlier?.required_evidence ?? REQUIRED_BY_DEFAULT,
      catalog,
      files: gathering.files,
      gaps: [...(earlier ? gapsStillOpen(earlier, replaced, gathering) : []), ...gathering.gaps],
    };
    await gathering.write(MEMBERS.collection, jsonBytes(conform('collection', collection, MEMBERS.collection)));
    return { folder: ports.folder, collection };
  } finally {
    filing.close();
  }
}
