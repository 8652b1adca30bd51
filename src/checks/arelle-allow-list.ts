import { depending, fields, list, numeric, presence, type Rule, text } from '../model/allow-list.js';
import { asArray, asObject, asText } from '../model/json.js';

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

const [ORDINARY, CRASH] = [entry(text), entry(presence)];

/** A message quotes the filing, which is stored anyway. A crash quotes the machine it ran on. */
export const ARELLE_LOG = fields({
  log: list(
    depending(({ code, message }) =>
      /exception/i.test(asText(code) ?? '') ||
      /Traceback|File "[^"\n]{1,300}", line \d/.test(asText(asObject(message).text) ?? '')
        ? CRASH
        : ORDINARY,
    ),
  ),
});
