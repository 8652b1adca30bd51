import type { KeyHistory, Store, StoredObject } from '../base/storage-ports.js';
import type { Trust } from '../bundle/bag-ports.js';
import type { Problem } from '../bundle/problems.js';
import { verifyBundle } from '../bundle/verify-bundle.js';
import type { BagClaims, OriginalVerdict, Verification } from '../format/generated/types.js';
import { RESTORE, versionBackdated, versionHidden, versionReplaced } from './archive-problems.js';
import { problemOfUnread } from './damage.js';
import { brokenLink, type Holdings, hold, holes } from './holdings.js';
import { checkpointFolder, extractFolder, isProbeKey, parseKey, seriesFolder, versionKey } from './keys.js';

/** A stored version that passed `verify` with a trusted signer and is in its right place. */
export interface SoundVersion {
  folder: string;
  object: StoredObject;
  claims: BagClaims;
  /** Of an extract: the bundle that it was cut from. */
  original?: OriginalVerdict;
}

/** What reading every byte of an archive shows. */
export interface Survey {
  holdings: Holdings;
  sound: SoundVersion[];
  verifications: Verification[];
  /** Keys that are no version of anything. */
  foreign: string[];
  problems: Problem[];
}

/** How long sealing and storing may take, with the drift of clocks, before a date counts as false. */
export const SEALING_MS = 6 * 3_600_000;

function claimedKey({ kind, entity, module, reference_date: referenceDate, version }: BagClaims): string {
  const folderOf = kind === 'extract' ? extractFolder : seriesFolder;
  const folder = module && referenceDate ? folderOf({ entity, module, referenceDate }) : checkpointFolder(entity);
  return versionKey(folder, version);
}

function storageProblems({ key, objects, deleteMarkers }: KeyHistory): Problem[] {
  return [
    ...(deleteMarkers > 0 ? [versionHidden(key)] : []),
    ...(objects.length > 1 ? [versionReplaced(key, `it was written ${objects.length} times`)] : []),
  ];
}

function contentProblems(key: string, { problems, claims, timestamp, extract }: Verification): Problem[] {
  const found = problems.map((problem) => ({
    ...problem,
    subject: `${key}: ${problem.subject}`,
    remedy: problem.code.endsWith('UNTRUSTED') ? problem.remedy : RESTORE,
  }));
  if (claims && claimedKey(claims) !== key) found.push(versionReplaced(key, `it was sealed as ${claimedKey(claims)}`));
  if (extract && !extract.recorded) found.push(versionReplaced(key, 'it was sealed for no archive'));
  if (claims && timestamp.time && Math.abs(Date.parse(timestamp.time) - Date.parse(claims.sealed_at)) > SEALING_MS)
    found.push(versionBackdated(key, claims.sealed_at, `its timestamp is of ${timestamp.time}`));
  return found;
}

async function surveyKey(store: Store, history: KeyHistory, trust: Trust, survey: Survey): Promise<void> {
  const { key, objects } = history;
  const slot = parseKey(key);
  const object = objects[0];
  if (slot) survey.problems.push(...storageProblems(history));
  else if (object && !isProbeKey(key)) survey.foreign.push(key);
  if (!slot || !object) return;
  hold(survey.holdings, slot.folder, slot.version, null);
  try {
    const verification = await verifyBundle(store.ranges(object), trust);
    const { claims, bundle_id: id } = verification;
    hold(survey.holdings, slot.folder, slot.version, id);
    survey.verifications.push(verification);
    survey.problems.push(...contentProblems(key, verification));
    if (verification.intact && verification.signer.status === 'trusted' && claims && claimedKey(claims) === key)
      survey.sound.push({ folder: slot.folder, object, claims, original: verification.extract?.original });
  } catch (error) {
    survey.problems.push(problemOfUnread(key, error));
  }
}

/** Verifies the first write to every key, and each chain. */
export async function surveyArchive(
  store: Store,
  histories: readonly KeyHistory[],
  trust: Trust,
  progress?: (done: number, total: number) => void,
): Promise<Survey> {
  const survey: Survey = { holdings: new Map(), sound: [], verifications: [], foreign: [], problems: [] };
  for (const [index, history] of histories.entries()) {
    await surveyKey(store, history, trust, survey);
    progress?.(index + 1, histories.length);
  }
  const brokenLinks = survey.sound.flatMap(({ folder, claims }) =>
    brokenLink(survey.holdings, folder, claims.version, claims.previous_bundle_id),
  );
  return { ...survey, problems: [...survey.problems, ...holes(survey.holdings), ...brokenLinks] };
}
