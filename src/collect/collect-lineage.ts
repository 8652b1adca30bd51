import { lineageQuestion, sqlParserIf } from '../answer/lineage-question.js';
import { dbtProjects } from '../checks/dbt-projects.js';
import { readEventFile } from '../lineage/event-files.js';
import { hasSql, type RunEvent } from '../lineage/events.js';
import { type Lineage, resolveLineage } from '../lineage/resolve.js';
import { eventsUsed } from '../lineage/scope.js';
import type { Mapping } from '../mapping/read-mapping.js';
import { filesOf, filingOf } from '../model/evidence-set.js';
import type { Statements } from '../model/generated/types.js';
import type { LineageServer } from '../model/input-ports.js';
import { requireWithin } from '../model/limits.js';
import { MEMBERS } from '../model/members.js';
import type { Gathering } from './gathering.js';
import { fetchEvents } from './server-events.js';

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
  statements: Statements;
  mapping: Mapping;
}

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

/** Stores the events that the filing's lineage rests on, and no others. Undefined if there are no events at all. */
export async function collectLineage(request: LineageRequest, gathering: Gathering): Promise<Lineage | undefined> {
  const { references, server, statements, mapping } = request;
  const earlier = (await gathering.sources('lineage')).flatMap((file) => readEventFile(file, new Set()).events);
  const sources = await readEventFiles(references ?? [], gathering);
  const asksServer = server !== undefined && references === undefined && earlier.length === 0;
  const known = (): RunEvent[] => [...earlier, ...sources.flatMap((source) => source.events)];
  const projects = dbtProjects(await gathering.sources('validation'));
  const question = lineageQuestion(
    { statements, filingName: filingOf(gathering).name, mapping, projects },
    await sqlParserIf(asksServer || known().some(hasSql)),
  );
  if (asksServer) {
    const removed = new Set<string>();
    const events = await gathering.attempt('lineage', 'Marquez', () => fetchEvents(server, question, removed));
    if (events) sources.push({ name: `Marquez at ${server.address}`, sha256: null, events, removed });
  }
  if (sources.length === 0 && earlier.length === 0) return undefined;
  const lineage = resolveLineage(known(), question);
  const kept = eventsUsed(lineage);
  const [runIds, used] = [new Set(kept.map((event) => event.runId)), new Set(kept.map((event) => event.text))];
  const isUsed = (event: RunEvent): boolean => runIds.has(event.runId) && used.has(event.text);
  await gathering.write(MEMBERS.events, [...used].map((text) => `${text}\n`).join(''));
  const contributing = sources.filter(({ events }) => events.some(isUsed));
  const shown = contributing.length + filesOf(gathering, 'lineage').length > 0 ? contributing : sources.slice(0, 1);
  for (const { name, sha256, events, removed } of shown) {
    if (!events.every(isUsed)) removed.add('the events of unrelated runs');
    const screening = { screened: true, removed: [...removed].sort() };
    gathering.files.push({ role: 'lineage', name, member: MEMBERS.events, original_sha256: sha256, ...screening });
  }
  return lineage;
}
