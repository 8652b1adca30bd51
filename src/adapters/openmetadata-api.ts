import pMap from 'p-map';
import { EvidenceError } from '../base/errors.js';
import { asNumber, asObject, asObjects, asText, type JsonObject } from '../base/json.js';
import type { JsonSource } from '../base/json-source.js';

type Collection = 'tables' | 'glossaryTerms';
type Reply = Awaited<ReturnType<JsonSource['get']>>;

// Column tags come only when both `columns` and `tags` are asked for.
const FIELDS = { tables: 'columns,tags', glossaryTerms: 'relatedTerms,tags' };
const PAGE_SIZE = 500;
const MAX_PAGES = 1000;
const AT_ONCE = 4;

/** The few calls of OpenMetadata's REST API that collection needs, across its versions. */
export class OpenMetadataApi {
  readonly #server: JsonSource;
  readonly #prefix: string;
  #ownerField: 'owners' | 'owner' = 'owners';

  constructor(server: JsonSource) {
    this.#server = server;
    // OpenMetadata's own clients are given an address that ends in /api.
    const given = /\/api(?:\/v1)?$/.exec(new URL(server.address).pathname)?.[0] ?? '';
    this.#prefix = '/api/v1'.slice(given.length);
  }

  /** The version needs no token, and a wrong address gives 404 like a missing entity, so a list is read too. */
  async check(): Promise<{ version: string | null; glossaries: number | null }> {
    const list = this.#page(await this.#server.get(`${this.#prefix}/glossaries`, { limit: 1 }), 'glossaries');
    const { status, body } = await this.#server.get(`${this.#prefix}/system/version`);
    return { version: (status === 200 && asText(asObject(body).version)) || null, glossaries: list.total ?? null };
  }

  /** The entities that the server holds and has not deleted, in the order of `names`. */
  async byNames(collection: Collection, names: readonly string[]): Promise<Map<string, JsonObject>> {
    const found = new Map<string, JsonObject>();
    const entities = await pMap(names, (name) => this.#byName(collection, name), { concurrency: AT_ONCE });
    for (const [position, name] of names.entries()) if (entities[position]) found.set(name, entities[position]);
    return found;
  }

  /** Reads every term of every glossary, and keeps those whose full name is wanted. */
  async listTerms(wanted: (name: string) => boolean): Promise<JsonObject[]> {
    const kept: JsonObject[] = [];
    const seen = new Set<string>();
    let after: string | undefined;
    for (let count = 0; count < MAX_PAGES; count++) {
      const reply = await this.#get('glossaryTerms', '', { limit: PAGE_SIZE, ...(after ? { after } : {}) });
      const page = this.#page(reply, 'glossaryTerms');
      const before = seen.size;
      for (const entity of page.data) {
        const name = asText(entity.fullyQualifiedName);
        if (name && !seen.has(name) && wanted(name)) kept.push(entity);
        if (name) seen.add(name);
      }
      after = page.after;
      if (after && seen.size > before) continue;
      // Some versions give a cursor on the last page too, so the total decides whether this is the end.
      if (page.total === undefined ? !after : seen.size >= page.total) return kept;
      throw this.unavailable(
        `stopped giving new glossary terms after ${seen.size} of ${page.total ?? 'an unknown number'}`,
      );
    }
    throw this.unavailable(`was still listing glossary terms at the limit of ${MAX_PAGES} pages`);
  }

  unavailable(problem: string): EvidenceError {
    return new EvidenceError('SOURCE_UNAVAILABLE', `OpenMetadata at ${this.#server.address} ${problem}.`);
  }

  async #byName(collection: Collection, name: string): Promise<JsonObject | undefined> {
    const reply = await this.#get(collection, `/name/${encodeURIComponent(name)}`, {});
    // A proxy's error page holds no JSON, and says nothing about the catalog.
    if (reply.status === 404 && reply.body !== undefined) return undefined;
    const entity = this.#accepted(reply, name);
    if (asText(entity.fullyQualifiedName)?.toLowerCase() !== name.toLowerCase())
      throw this.unavailable(`answered with something other than ${name}`);
    return entity.deleted === true ? undefined : entity;
  }

  /** Before 1.5 the field is `owner`, and an unknown field gives 400. */
  async #get(collection: Collection, path: string, query: Record<string, string | number>): Promise<Reply> {
    const ask = (owner: string) =>
      this.#server.get(`${this.#prefix}/${collection}${path}`, { ...query, fields: `${FIELDS[collection]},${owner}` });
    const field = this.#ownerField;
    const reply = await ask(field);
    if (reply.status !== 400 || field === 'owner') return reply;
    const older = await ask('owner');
    if (older.status !== 400) this.#ownerField = 'owner';
    return older;
  }

  #page(reply: Reply, subject: string) {
    const { data, paging } = this.#accepted(reply, subject);
    if (!Array.isArray(data)) throw this.unavailable(`answered with something other than a list of ${subject}`);
    return { data: asObjects(data), total: asNumber(asObject(paging).total), after: asText(asObject(paging).after) };
  }

  // The server's own message is not repeated: it could echo the token into a gap.
  #accepted({ status, body }: Reply, subject: string): JsonObject {
    if (status < 300) return asObject(body);
    if (status === 401) throw this.unavailable('refused the token (HTTP 401). Set OM_JWT_TOKEN to a current one');
    if (status === 403) throw this.unavailable(`denied access to ${subject} (HTTP 403). Let the token's role view it`);
    throw this.unavailable(`answered HTTP ${status} when asked for ${subject}. Check the address and the name`);
  }
}
