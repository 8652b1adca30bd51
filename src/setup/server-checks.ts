import { instantOf, shiftInstant } from '../base/time.js';
import { counted, joined } from '../base/wording.js';
import type { LineageServer } from '../evidence/input-ports.js';
import type { CatalogSettings } from '../format/generated/types.js';
import { failed, notConfigured, type Outcome, passed, unlessFailing } from './outcome.js';

export type CatalogCheck = () => Promise<{ address: string; version: string | null; glossaries: number | null }>;

// Longer than a quarter, so that a pipeline that runs only for filings shows.
const RECENT_DAYS = 100;
const DAY_SECONDS = 86_400;

async function askMarquez(server: LineageServer, now: Date): Promise<Outcome> {
  const before = instantOf(now);
  const events = await server.countEvents({ after: shiftInstant(before, -RECENT_DAYS * DAY_SECONDS), before });
  await server.datasetsLike('corep-evidence-doctor');
  const number = Number.isFinite(events) ? counted(events, 'event') : 'an unknown number of events';
  return passed(
    `${server.address} answers, and holds ${number} of the last ${RECENT_DAYS} days.`,
    events === 0 ? "Point your pipeline's OpenLineage transport at it, or packaging will find no lineage." : null,
  );
}

export async function checkMarquez(connect: (() => LineageServer) | undefined, now: Date): Promise<Outcome> {
  if (!connect)
    return notConfigured(
      'No address is set.',
      'Set MARQUEZ_URL, or name event files under lineage.events in requests.',
    );
  const remedy =
    "Set MARQUEZ_URL to the API's address (usually port 5000, not the web page's). A proxy may need MARQUEZ_API_KEY, and a private CA marquez.ca_file.";
  return unlessFailing(
    () => askMarquez(connect(), now),
    ({ message }) => failed(message, remedy),
  );
}

async function askCatalog(check: CatalogCheck, settings: CatalogSettings): Promise<Outcome> {
  const { address, version, glossaries } = await check();
  const shown = glossaries === null ? 'its glossaries' : counted(glossaries, 'glossary', 'glossaries');
  const advice = [
    glossaries === 0 && "Add a glossary, or let the token's role view it.",
    Object.keys(settings.services ?? {}).length === 0 && 'Set catalog.services, or no table will be looked up.',
  ];
  return passed(
    `${address} (version ${version ?? 'unknown'}) answers, and lists ${shown}.`,
    joined(advice, ' ') || null,
  );
}

export async function checkCatalog(check: CatalogCheck | undefined, settings: CatalogSettings = {}): Promise<Outcome> {
  if (!check)
    return notConfigured('No address is set.', 'Set OPENMETADATA_URL, or name an export under glossary in requests.');
  const remedy =
    "Set OPENMETADATA_URL to the server's address and OM_JWT_TOKEN to a token that may view glossaries and tables. A private CA needs openmetadata.ca_file.";
  return unlessFailing(
    () => askCatalog(check, settings),
    ({ message }) => failed(message, remedy),
  );
}
