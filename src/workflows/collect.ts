import { join } from 'node:path';
import { screenGlossary } from '../catalog/screen-glossary.js';
import { screenPolicies } from '../catalog/screen-policies.js';
import { screenReport } from '../checks/screen-report.js';
import { collectLineage } from '../collect/collect-lineage.js';
import { collectTaxonomy } from '../collect/collect-taxonomy.js';
import { gapsStillOpen, takeEarlierEvidence } from '../collect/earlier-evidence.js';
import { Gathering } from '../collect/gathering.js';
import { screenedBy } from '../collect/own-tables.js';
import { declaresNoAdjustments, pathsOf, type Request } from '../collect/read-request.js';
import { requestDigest, screenedValue, statementsOf } from '../collect/statements.js';
import { readAdjustments } from '../controls/adjustments.js';
import { readMartValues } from '../controls/mart-values.js';
import { screenRunLog } from '../controls/run-log.js';
import type { Filing } from '../filing/filing.js';
import { openFiling } from '../filing/open-filing.js';
import { isFile } from '../lineage/dataset-kinds.js';
import type { Lineage } from '../lineage/resolve.js';
import { type Mapping, NO_MAPPING, readMapping } from '../mapping/read-mapping.js';
import { EvidenceError } from '../model/errors.js';
import { type EvidenceSet, filesOf } from '../model/evidence-set.js';
import type { CatalogSettings, EvidenceKind, SourceRole, SubmissionRequest } from '../model/generated/types.js';
import type { CatalogServer, InputRef, Inputs, LineageServer } from '../model/input-ports.js';
import { jsonBytes } from '../model/json.js';
import { requireWithin } from '../model/limits.js';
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

async function takeFiling(request: Request, inputs: Inputs, gathering: Gathering): Promise<Filing> {
  const typed = request.values.filing;
  const [file, second] = await inputs.find(typed);
  if (!file || second) {
    const problem = file ? 'stands for several files' : 'does not exist';
    throw new EvidenceError(
      'FILING_UNREADABLE',
      `${request.name}: the filing ${typed} ${problem}. Name the one file that was sent, relative to the request.`,
    );
  }
  requireWithin('filingBytes', file.size, typed);
  const { member, name } = await gathering.takeWhole('filing', { ...file, name: file.name.replace(/^.*\//, '') });
  return openFiling(join(gathering.folder, member), name);
}

async function findOne(role: SourceRole, reference: string | undefined, gathering: Gathering): Promise<InputRef[]> {
  const files = await gathering.find(role, pathsOf(reference));
  const only = await gathering.attempt(role, reference ?? role, async () => {
    if (files.length <= 1) return files;
    throw new EvidenceError(
      'INPUT_UNREADABLE',
      `${reference} stands for ${files.length} files, and ${role} takes one.`,
    );
  });
  return only ?? [];
}

async function takeFiles(request: SubmissionRequest, gathering: Gathering): Promise<void> {
  const one = (role: SourceRole, reference: string | undefined) => findOne(role, reference, gathering);
  const many = (role: 'validation' | 'glossary' | 'policies' | 'attachments') =>
    gathering.find(role, pathsOf(request[role]));
  const adjustments = declaresNoAdjustments(request) ? undefined : request.adjustments;
  await gathering.takeScreened('mapping', await one('mapping', request.mapping), screenedBy(readMapping));
  await gathering.takeScreened(
    'mart_values',
    await one('mart_values', request.mart_values),
    screenedBy(readMartValues),
  );
  await gathering.takeScreened('adjustments', await one('adjustments', adjustments), screenedBy(readAdjustments));
  await gathering.takeScreened('run_log', await one('run_log', request.run_log), screenRunLog);
  await gathering.takeScreened('validation', await many('validation'), screenReport);
  await gathering.takeScreened('glossary', await many('glossary'), screenGlossary);
  await gathering.takeScreened('policies', await many('policies'), screenPolicies);
  const unscreened = { receipt: await one('receipt', request.receipt), attachments: await many('attachments') };
  for (const role of ['receipt', 'attachments'] as const)
    for (const file of unscreened[role])
      await gathering.attempt(role, file.name, async () => {
        requireWithin(role === 'receipt' ? 'evidenceBytes' : 'attachmentBytes', file.size, file.name);
        await gathering.takeWhole(role, file);
      });
}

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
    await collectTaxonomy(pathsOf(values.taxonomy), filing, gathering);
    await takeFiles(values, gathering);

    ports.progress?.('Collecting the lineage');
    const [mapping = NO_MAPPING] = (await gathering.sources('mapping')).map(readMapping);
    const references = named?.events === undefined ? undefined : pathsOf(named.events);
    const lineage = await collectLineage({ references, server: ports.lineageServer, statements, mapping }, gathering);
    const { catalogServer } = ports;
    if (catalogServer && values.glossary === undefined && filesOf(gathering, 'glossary').length === 0) {
      ports.progress?.('Collecting the glossary');
      const replies = await gathering.attempt('glossary', 'OpenMetadata', () =>
        catalogServer(catalogQuestion(mapping, lineage), catalog),
      );
      if (replies) await gathering.store('glossary', 'OpenMetadata', replies, null);
    }

    const stored = screenedValue(values);
    const removed = JSON.stringify(stored) === JSON.stringify(values) ? [] : ['credentials in URLs'];
    await gathering.write(MEMBERS.request, jsonBytes(stored));
    gathering.files.push({
      role: 'request',
      name: request.name,
      member: MEMBERS.request,
      original_sha256: request.sha256,
      screened: true,
      removed,
    });
    const collection = {
      collected_at: now,
      request_digest: requestDigest(values, gathering.contents),
      statements,
      required_evidence: settings.requiredEvidence ?? earlier?.required_evidence ?? REQUIRED_BY_DEFAULT,
      catalog,
      files: gathering.files,
      gaps: [...(earlier ? gapsStillOpen(earlier, gathering) : []), ...gathering.gaps],
    };
    await gathering.write(MEMBERS.collection, jsonBytes(conform('collection', collection, MEMBERS.collection)));
    return { folder: ports.folder, collection };
  } finally {
    filing.close();
  }
}
