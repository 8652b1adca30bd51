import { REMOVED } from '../../base/credentials.js';
import { asArray, asObject, asText } from '../../base/json.js';
import { depending, fields, list, numeric, presence, type Rule, text } from '../allow-list.js';
import {
  entriesOf,
  evaluationsOf,
  isLoaded,
  isRunOn,
  isValidated,
  type LogEntry,
  ruleOf,
  runsOf,
  UNSATISFIED,
} from './arelle-log.js';

const KEPT_PROPERTIES = new Set(['QName', 'instant']);

/** Of a fact's nested `[name, value, children]` properties, the concept and the date. */
const properties: Rule = (value, place, removed) => {
  const top = asArray(value).map(asArray);
  const all = [...top, ...top.flatMap((property) => asArray(property[2]).map(asArray))];
  const kept = all.filter(([name, inner]) => KEPT_PROPERTIES.has(String(asText(name))) && typeof inner === 'string');
  if (kept.length < all.length) removed.add(place);
  return kept.map(([name, inner]) => [name, text(inner, place, removed)]);
};

function entry(message: Rule): Rule {
  return fields({
    code: text,
    level: text,
    refs: list(fields({ href: text, sourceLine: numeric, properties })),
    message: fields({ text: message }),
  });
}

const ORDINARY = entry(text);
const CRASH = entry(presence);

/** A crash quotes the machine it ran on. */
const LOG = fields({
  log: list(
    depending(({ code, message }) =>
      /exception/i.test(asText(code) ?? '') ||
      /Traceback|File "[^"\n]{1,300}", line \d/.test(asText(asObject(message).text) ?? '')
        ? CRASH
        : ORDINARY,
    ),
  ),
});

function storedText(entry: LogEntry, aboutFiling: boolean): string {
  if (entry.text === '' || isLoaded(entry) || isValidated(entry) || evaluationsOf(entry)) return entry.text;
  const rule = ruleOf(entry);
  // Information names the plug-ins, and so the rules that were applied.
  if (aboutFiling && (rule !== null || entry.code === 'info')) return entry.text;
  // This is the one code whose rule is named only in the text.
  return entry.code === UNSATISFIED ? `${rule}, ${REMOVED}` : REMOVED;
}

/**
 * A message quotes the file that was validated. The filing is stored anyway, but logs append, so a run may be about
 * any other file. Traces can quote everything that a rule read, and no answer needs them.
 */
export function arelleLog(filingName: string): Rule {
  return (value, place, removed) => {
    const log = asObject(LOG(value, place, removed));
    const entries = entriesOf(log);
    const own = new Set(
      runsOf(entries)
        .filter((run) => isRunOn(run, filingName))
        .flat(),
    );
    const stored = asArray(log.log);
    for (const [index, entry] of entries.entries()) {
      const kept = storedText(entry, own.has(entry));
      if (kept === entry.text) continue;
      removed.add(`log[].message.text (${own.has(entry) ? 'traces' : 'runs on other files'})`);
      stored[index] = { ...asObject(stored[index]), message: { text: kept } };
    }
    return log;
  };
}
