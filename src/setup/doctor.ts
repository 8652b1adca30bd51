import { PROBES } from '../archive/keys.js';
import type { Signer, Timestamper } from '../base/storage-ports.js';
import type { LineageServer } from '../evidence/input-ports.js';
import type { CatalogSettings, DoctorCheckName, DoctorResult } from '../format/generated/types.js';
import type { ArchiveProbe } from './archive-probe.js';
import { failed, notConfigured, notTested, type Outcome, passed, unlessFailing } from './outcome.js';
import { checkProtection, unprotected } from './protection-checks.js';
import { checkKey, checkTimestamps } from './seal-checks.js';
import { type CatalogCheck, checkCatalog, checkMarquez } from './server-checks.js';
import { tryWriting, untried } from './write-checks.js';

/** What is absent is not configured. Adapters are made on demand, so that a bad address fails only its own check. */
export interface DoctorPorts {
  lineageServer?: () => LineageServer;
  catalogCheck?: CatalogCheck;
  signer?: Signer;
  timestamper?: () => Timestamper;
  archive?: () => ArchiveProbe;
  workspace: string;
  now: () => Date;
}

export interface DoctorOptions {
  trust?: readonly string[];
  timestampRoots?: readonly string[];
  catalog?: CatalogSettings;
  readOnly?: boolean;
}

const GIVE_ARCHIVE = 'Give --archive FOLDER or --archive s3://BUCKET/PREFIX.';

function unlisted(list: Outcome, rest = notTested('The archive cannot be listed.', 'See to listing first.')) {
  return { outcomes: { archive_list: list, ...untried(rest).outcomes, ...unprotected(rest) }, leftBehind: undefined };
}

async function checkArchive(archive: ArchiveProbe, ports: DoctorPorts, readOnly: boolean | undefined) {
  const { store, note } = archive;
  const list = await unlessFailing(
    () => store.list(PROBES).then(() => passed(note ?? `${store.location} can be listed.`)),
    (error) => failed(error.message, archive.remedy(error, 's3:ListBucketVersions')),
  );
  if (list.status !== 'passed') return unlisted(list);
  const { outcomes, object, leftBehind } = readOnly
    ? untried(notTested('No probe was written.', 'Run doctor without --read-only.'))
    : await tryWriting(archive, ports.workspace);
  const protection = await checkProtection(archive, object ?? outcomes.archive_read, ports.now());
  return { outcomes: { archive_list: list, ...outcomes, ...protection }, leftBehind };
}

/** Tries each thing that packaging depends on. Every check is always in the result, passed only if it was tried. */
export async function diagnose(options: DoctorOptions, ports: DoctorPorts): Promise<DoctorResult> {
  const { archive: open } = ports;
  const unset = notConfigured('No archive is set.', GIVE_ARCHIVE);
  const [marquez, openmetadata, key, timestamps, archive] = await Promise.all([
    checkMarquez(ports.lineageServer, ports.now()),
    checkCatalog(ports.catalogCheck, options.catalog),
    checkKey(ports.signer, options.trust),
    checkTimestamps(ports.timestamper, options.timestampRoots, ports.now),
    unlessFailing(
      async () => (open ? checkArchive(open(), ports, options.readOnly) : unlisted(unset, unset)),
      ({ message }) => unlisted(failed(message, GIVE_ARCHIVE)),
    ),
  ]);
  const outcomes: Record<DoctorCheckName, Outcome> = {
    marquez,
    openmetadata,
    ...key,
    ...timestamps,
    ...archive.outcomes,
  };
  const checks = (Object.keys(outcomes) as DoctorCheckName[]).map((check) => ({ check, ...outcomes[check] }));
  const counts = { passed: 0, failed: 0, not_configured: 0, not_tested: 0 };
  for (const { status } of checks) counts[status]++;
  return { counts, checks, left_behind: archive.leftBehind ?? null };
}
