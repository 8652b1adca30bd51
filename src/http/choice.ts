import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { asObject, asText, type JsonObject } from '../base/json.js';
import { CHOICE_COOKIE, cookieOf } from './access/sign-in.js';
import type { Exchange, Services } from './exchange.js';
import { requireWithin } from './limits.js';
import type { Choice } from './route.js';

const MOST_UNPACKED = 100_000;

/** So much of a bundle's id tells it from the others in one cookie. */
const ID_LENGTH = 12;

function unpacked(value: string | undefined): JsonObject {
  if (!value) return {};
  try {
    const json = inflateRawSync(Buffer.from(value, 'base64url'), { maxOutputLength: MOST_UNPACKED });
    return asObject(JSON.parse(json.toString()));
  } catch {
    // Each page shows what is chosen, so a spoilt cookie is seen to be empty.
    return {};
  }
}

/** The browser keeps the choice in one cookie, so that it survives searches, pages, tabs and Back. */
export function choiceOf(c: Exchange, services: Services): Choice {
  const cookie = cookieOf(c, services, CHOICE_COOKIE);
  return {
    figures(bundleId) {
      const stored = unpacked(cookie.value)[bundleId.slice(0, ID_LENGTH)];
      const lists = Array.isArray(stored) ? stored.filter((one) => Array.isArray(one)) : [];
      return lists
        .map((list) => list.map((text) => asText(text) ?? ''))
        .map(([cell = '', ...where]) => ({ cell, where }));
    },
    save(bundleId, figures) {
      requireWithin('chosenFigures', figures.length, 'The choice');
      const own = figures.length > 0 ? figures.map(({ cell, where }) => [cell, ...where]) : undefined;
      const all = { ...unpacked(cookie.value), [bundleId.slice(0, ID_LENGTH)]: own };
      const value = deflateRawSync(JSON.stringify(all)).toString('base64url');
      requireWithin('choiceLength', value.length, 'The choice');
      cookie.set(value);
    },
  };
}
