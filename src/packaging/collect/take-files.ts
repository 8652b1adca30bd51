import { isUtf8 } from 'node:buffer';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CREDENTIALS } from '../../base/credentials.js';
import { EvidenceError } from '../../base/errors.js';
import { jsonBytes } from '../../base/json.js';
import { requireWithin } from '../../base/limits.js';
import type { InputFile } from '../../base/source-file.js';
import { ADJUSTMENTS_LAYOUT, readAdjustments } from '../../evidence/adjustments/adjustments.js';
import { screenGlossary } from '../../evidence/catalog/screen-glossary.js';
import { screenReport } from '../../evidence/checks/screen-report.js';
import { filingOf } from '../../evidence/evidence-set.js';
import type { Filing } from '../../evidence/filing/filing.js';
import { openFiling } from '../../evidence/filing/open-filing.js';
import type { InputRef, Inputs } from '../../evidence/input-ports.js';
import { SQL } from '../../evidence/lineage/events.js';
import { isMappingTable, MAPPING_LAYOUT } from '../../evidence/mapping/mapping-table.js';
import { type Mapping, readMapping } from '../../evidence/mapping/read-mapping.js';
import { MART_VALUES_LAYOUT, readMartValues } from '../../evidence/marts/mart-values.js';
import { screenPolicies } from '../../evidence/policies/screen-policies.js';
import { screenRunLog } from '../../evidence/run-log/run-log.js';
import type { SourceRole, SubmissionRequest } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import type { Gathering } from './gathering.js';
import { screenOwnFile, screenWhole } from './own-files.js';
import { declaresNoAdjustments, pathsOf, type Request } from './read-request.js';
import { screenedValue } from './statements.js';

const screenMartValues = (file: InputFile) => screenOwnFile(file, readMartValues, MART_VALUES_LAYOUT);
const screenAdjustments = (file: InputFile) => screenOwnFile(file, readAdjustments, ADJUSTMENTS_LAYOUT);

export async function takeFiling(request: Request, inputs: Inputs, gathering: Gathering): Promise<Filing> {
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

/** Undefined unless the request brings a readable mapping that the evidence does not hold yet. */
export async function takeMapping(request: SubmissionRequest, gathering: Gathering): Promise<Mapping | undefined> {
  let mapping: Mapping | undefined;
  const read = (file: InputFile) => {
    mapping = readMapping(file);
  };
  const files = await findOne('mapping', request.mapping, gathering);
  await gathering.takeScreened('mapping', files, (file) =>
    screenOwnFile(file, read, isMappingTable(file) ? MAPPING_LAYOUT : undefined),
  );
  return mapping;
}

/** Every other file of the request, but for the taxonomy and the lineage. */
export async function takeFiles(request: SubmissionRequest, gathering: Gathering): Promise<void> {
  const one = (role: SourceRole, reference: string | undefined) => findOne(role, reference, gathering);
  const many = (role: 'validation' | 'glossary' | 'policies' | 'attachments') =>
    gathering.find(role, pathsOf(request[role]));
  const adjustments = declaresNoAdjustments(request) ? undefined : request.adjustments;
  const screening = { filingName: filingOf(gathering).name, sql: SQL };
  await gathering.takeScreened('mart_values', await one('mart_values', request.mart_values), screenMartValues);
  await gathering.takeScreened('adjustments', await one('adjustments', adjustments), screenAdjustments);
  await gathering.takeScreened('run_log', await one('run_log', request.run_log), screenRunLog);
  await gathering.takeScreened('validation', await many('validation'), (file) => screenReport(file, screening));
  await gathering.takeScreened('glossary', await many('glossary'), screenGlossary);
  await gathering.takeScreened('policies', await many('policies'), screenPolicies);
  for (const file of await one('receipt', request.receipt)) await takeReceipt(file, gathering);
  for (const file of await many('attachments'))
    await gathering.attempt('attachments', file.name, async () => {
      requireWithin('attachmentBytes', file.size, file.name);
      await gathering.takeWhole('attachments', file);
    });
}

/** A receipt may be signed, so it is kept byte for byte unless it is a text with credentials in it. */
async function takeReceipt(ref: InputRef, gathering: Gathering): Promise<void> {
  const file = await gathering.read('receipt', ref);
  if (!file) return;
  const screened = isUtf8(file.bytes) ? screenWhole(file) : undefined;
  if (screened?.removed.length) await gathering.store('receipt', file.name, screened, file.sha256);
  else await gathering.takeWhole('receipt', { ...ref, copyTo: (path) => writeFile(path, file.bytes) });
}

export async function takeRequest(request: Request, gathering: Gathering): Promise<void> {
  const { values } = request;
  const stored = screenedValue(values);
  const removed = JSON.stringify(stored) === JSON.stringify(values) ? [] : [CREDENTIALS];
  await gathering.write(MEMBERS.request, jsonBytes(stored));
  gathering.files.push({
    role: 'request',
    name: request.name,
    member: MEMBERS.request,
    original_sha256: request.sha256,
    screened: true,
    removed,
  });
}
