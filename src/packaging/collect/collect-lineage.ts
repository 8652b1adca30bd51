import { requireWithin } from '../../base/limits.js';
import { filesOf } from '../../evidence/evidence-set.js';
import type { LineageServer } from '../../evidence/input-ports.js';
import { readEventFile } from '../../evidence/lineage/event-files.js';
import type { RunEvent } from '../../evidence/lineage/events.js';
import { type LineageEvidence, lineageOf, lineageQuestion } from '../../evidence/lineage/lineage-evidence.js';
import { prunedEventGaps } from '../../evidence/lineage/pruned-events.js';
import type { Lineage } from '../../evidence/lineage/resolve.js';
import { eventsUsed } from '../../evidence/lineage/scope.js';
import { fetchEvents } from '../../evidence/lineage/server-events.js';
import type { SqlParserLoader } from '../../evidence/lineage/sql/statement.js';
import { MEMBERS } from '../../format/members.js';
import type { Gathering } from './gathering.js';

interface EventSource {
  name: string;
  sha256: string | null;
  events: RunEvent[];
  removed: Set<string>;
}

export interface LineageRequest {
  /** Undefined where the request has no `lineage.events`, so that the server is asked. */
  references: string[] | undefined;
  server: LineageServer | undefined;
  /** What has been collected so far. Only a supplement has events by then. */
  evidence: LineageEvidence;
  /** What the bundle held that a supplement starts from. */
  earlier: LineageEvidence | undefined;
  loadParser: SqlParserLoader;
}

const isEmitted = (event: RunEvent): boolean => event.member === undefined;

async function readEventFiles(references: string[], gathering: Gathering): Promise<EventSource[]> {
  const sources: EventSource[] = [];
  let count = 0;
  for (const ref of await gathering.find('lineage', references)) {
    const file = await gathering.read('lineage', ref);
    if (!file) continue;
    await gathering.attempt('lineage', file.name, async () => {
      const removed = new Set<string>();
      const { events, gaps } = readEventFile(file, removed);
      requireWithin('events', count + events.length, file.name);
      count += events.length;
      for (const notice of gaps) gathering.addGap('lineage', notice);
      sources.push({ name: file.name, sha256: file.sha256, events, removed });
    });
  }
  return sources;
}

async function askServer(request: LineageRequest, gathering: Gathering): Promise<EventSource[]> {
  const { server, evidence, loadParser } = request;
  if (!server || evidence.events.some(isEmitted)) return [];
  const question = lineageQuestion(evidence, await loadParser());
  const removed = new Set<string>();
  const fetched = await gathering.attempt('lineage', 'Marquez', () => fetchEvents(server, question, removed));
  if (!fetched) return [];
  for (const notice of fetched.gaps) gathering.addGap('lineage', notice);
  return [{ name: `Marquez at ${server.address}`, sha256: null, events: fetched.events, removed }];
}

async function storeEvents(kept: RunEvent[], sources: EventSource[], gathering: Gathering): Promise<void> {
  const runIds = new Set(kept.map((event) => event.runId));
  const texts = new Set(kept.map((event) => event.text));
  // The id is looked at first, since an event's text is made only when it is asked for.
  const isKept = (event: RunEvent): boolean => runIds.has(event.runId) && texts.has(event.text);
  await gathering.write(MEMBERS.events, [...texts].map((text) => `${text}\n`).join(''));
  const contributing = sources.filter(({ events }) => events.some(isKept));
  // Even where nothing was kept, the bundle shows that events were supplied.
  const shown = contributing.length + filesOf(gathering, 'lineage').length > 0 ? contributing : sources.slice(0, 1);
  for (const { name, sha256, events, removed } of shown) {
    if (!events.every(isKept)) removed.add('the events of unrelated runs');
    const screening = { screened: true, removed: [...removed].sort() };
    gathering.files.push({ role: 'lineage', name, member: MEMBERS.events, original_sha256: sha256, ...screening });
  }
}

/** Stores the events that the filing's lineage rests on, and no others. Undefined if no run is recorded. */
export async function collectLineage(request: LineageRequest, gathering: Gathering): Promise<Lineage | undefined> {
  const { references, evidence, earlier, loadParser } = request;
  const sources = references ? await readEventFiles(references, gathering) : await askServer(request, gathering);
  if (sources.length + evidence.events.length + evidence.dbt.runs.length === 0) return undefined;
  const events = [...evidence.events, ...sources.flatMap((source) => source.events)];
  const lineage = await lineageOf({ ...evidence, events }, loadParser);
  const emitted = eventsUsed(lineage).filter(isEmitted);
  if (sources.length > 0 || evidence.events.some(isEmitted)) await storeEvents(emitted, sources, gathering);
  // dbt's files are stored with all their runs, so only events can have been left out.
  if (earlier && earlier.events.length > 0 && !references) {
    const before = await lineageOf(earlier, loadParser);
    for (const notice of prunedEventGaps(before, lineage)) gathering.addGap('lineage', notice);
  }
  return lineage;
}
