import { withoutGzip } from '../../base/gzip.js';
import { asObject } from '../../base/json.js';
import { parseDocuments } from '../../base/json-documents.js';
import type { InputFile } from '../../base/source-file.js';
import { decodeText } from '../../base/text.js';
import { counted, listed } from '../../base/wording.js';
import { type Gap, gap } from '../../format/notices.js';
import { isStaticEvent, type RunEvent, screenEvent } from './events.js';

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    // The caller names the line. The parser's message would quote it, and the line has not been screened.
    return undefined;
  }
}

function* valuesOf(file: InputFile): Iterable<[value: unknown, place: string]> {
  const text = decodeText(withoutGzip(file));
  const lines = text.split(/\r\n?|\n/);
  const opening = lines.filter((line) => line.trim()).slice(0, 3);
  const isList = /\[\s*$|^\s*\[/.test(opening[0] ?? '');
  if (!isList && opening.some((line) => 'eventTime' in asObject(parseLine(line)))) {
    for (const [index, line] of lines.entries()) if (line.trim()) yield [parseLine(line), `line ${index + 1}`];
    return;
  }
  // A saved reply of Marquez wraps its events.
  const values = parseDocuments(file.name, text).flatMap((value) =>
    Array.isArray(asObject(value).events) ? asObject(value).events : [value],
  );
  for (const [index, value] of values.entries()) yield [value, `item ${index + 1}`];
}

/** The run events of one event, a list of them, or JSON lines. A damaged line costs only its own event. */
export function readEventFile(file: InputFile, removed: Set<string>): { events: RunEvent[]; gaps: Gap[] } {
  const events: RunEvent[] = [];
  const damaged: string[] = [];
  for (const [value, place] of valuesOf(file)) {
    const event = screenEvent(value, removed);
    if (event) events.push(event);
    else if (!isStaticEvent(value)) damaged.push(place);
  }
  if (damaged.length === 0) return { events, gaps: [] };
  const message = `${file.name} holds ${counted(damaged.length, 'entry', 'entries')} without a readable run id and time (${listed(damaged)}). A run may be missing from the lineage.`;
  return { events, gaps: [gap('EVENTS_DAMAGED', file.name, message, 'Supply the events as OpenLineage wrote them.')] };
}
