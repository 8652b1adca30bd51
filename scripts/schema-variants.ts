// The two forms of a published schema that the validators are compiled from.
import { isObject, type JsonObject } from '../src/base/json.js';

function rewritten(text: string, rewrite: (schema: JsonObject) => JsonObject): JsonObject {
  return JSON.parse(text, (_, value: unknown) => (isObject(value) ? rewrite(value) : value));
}

/** For what is written or typed: no added key or item, unless the schema allows it in so many words. */
export function strictSchema(text: string): JsonObject {
  return rewritten(text, (schema) => {
    if (schema.type && schema.properties) return { additionalProperties: false, ...schema };
    return Array.isArray(schema.items) ? { additionalItems: false, ...schema } : schema;
  });
}

/** For what a later release may have stored: any added key, and any text in place of a listed value. */
export function tolerantSchema(text: string): JsonObject {
  return rewritten(text, ({ enum: values, ...schema }) => {
    if (schema.additionalProperties === false) schema.additionalProperties = true;
    if (!Array.isArray(values)) return schema;
    return { ...schema, type: values.includes(null) ? ['string', 'null'] : 'string' };
  });
}
