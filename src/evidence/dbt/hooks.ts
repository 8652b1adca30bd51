import { distinct, groupsOf, remembered } from '../../base/collections.js';
import { asObject, asText, type JsonObject } from '../../base/json.js';
import { texts } from './manifest.js';

const COMMENT = /\{#.*?#\}|\/\*.*?\*\/|--[^\n]*/gs;
/** Words of Jinja, and the privileges of a grant, that look like statements and are none. */
const LOOKALIKE = /\{%-?\s*(?:call|do)\b|\bif\s+execute\b|\b(?:grant|revoke)\b[\w\s,]*?\bon\b/g;
const NAMED_WRITE =
  /\b(?:(?:insert|merge|copy)\s+into|delete\s+from|update|truncate(?:\s+table)?)\s+((?:\{\{[^}]*\}\}|[^\s(;{])+)/g;
const OTHER_WRITE =
  /\b(?:insert|update|delete|merge|upsert|truncate|copy|load|swap|rename|exchange|call|exec|execute|perform|(?:create|replace|drop)\s+(?:table|view)|(?:alter|drop)\s+(?:column|partition))(?:\b|_)/;
/** How a statement begins if the patterns above can tell what it changes. The last form is the call of a macro. */
const KNOWN_START =
  /^(?:(?:grant|revoke|analy[sz]e|vacuum|optimize|comment|set|use|begin|commit|alter|insert|merge|copy|delete|update|truncate|(?:create(?:\s+unique)?|drop)\s+index)\b|\{\{-?\s*(?:\w+\.)?(\w+)\()/;

/** The macros of a manifest, by name and by id. */
class Macros {
  private readonly byId: JsonObject;
  private readonly idsByName: Map<string, string[]>;

  constructor(macros: unknown) {
    this.byId = asObject(macros);
    this.idsByName = groupsOf(Object.keys(this.byId), (id) => id.slice(id.lastIndexOf('.') + 1).toLowerCase());
  }

  has(name: string): boolean {
    return this.idsByName.has(name);
  }

  /** The text of the macros that a hook calls, directly or through others. */
  calledBy(hook: string): string[] {
    const ids = new Set([...hook.matchAll(/(\w+)\(/g)].flatMap(([, name = '']) => this.idsByName.get(name) ?? []));
    for (const id of ids)
      for (const inner of texts(asObject(asObject(this.byId[id]).depends_on).macros)) ids.add(inner);
    return [...ids].map((id) => asText(asObject(this.byId[id]).macro_sql) ?? '');
  }
}

const plain = (sql: string): string => sql.replace(COMMENT, ' ').toLowerCase();

/** The last part of a written table's name. Null where only running the Jinja would tell. */
function tableNamed(target: string): string | null {
  const [, referred] = /^\{\{-?\s*ref\(.*['"](\w+)['"]\s*\)\s*-?\}\}$/.exec(target) ?? [];
  const [, spelled] = /(?:^|\.)["`[]?(\w+)["`\]]?$/.exec(target) ?? [];
  return referred ?? spelled ?? null;
}

function isKnownStatement(statement: string, macros: Macros): boolean {
  const start = KNOWN_START.exec(statement);
  return start !== null && (start[1] === undefined || macros.has(start[1]));
}

/** The tables whose rows a hook may change. Null stands for the model's own table, and for any that is not named. */
function writesOf(sql: string, macros: Macros): (string | null)[] {
  const hook = plain(sql);
  const statements = hook
    .replace(/\{%.*?%\}/gs, ' ')
    .split(';')
    .flatMap((statement) => statement.trim() || []);
  const whole = [hook, ...macros.calledBy(hook).map(plain)].join(';').replace(LOOKALIKE, ' ');
  const named = [...whole.matchAll(NAMED_WRITE)].map(([, target = '']) => tableNamed(target));
  const isUnderstood =
    statements.every((statement) => isKnownStatement(statement, macros)) &&
    !OTHER_WRITE.test(whole.replace(NAMED_WRITE, ' '));
  return isUnderstood ? named : [...named, null];
}

function hooksOf(node: JsonObject): string[] {
  if (node.resource_type === 'operation') return texts([node.raw_code]);
  const config = asObject(node.config);
  return texts([config['pre-hook'], config['post-hook']].flat().map((hook) => asObject(hook).sql));
}

/**
 * A hook's SQL may hold secrets and is not stored. So each node of a manifest gains `hook_writes`: the names, without
 * their schema and in lower case, of the tables that its hooks may change.
 */
export function withHookWrites(manifest: JsonObject): JsonObject {
  const macros = new Macros(manifest.macros);
  // A project often gives all its models the same hook.
  const known = new Map<string, (string | null)[]>();
  const nodes = Object.entries(asObject(manifest.nodes)).map(([id, value]) => {
    const { hook_writes: _, ...node } = asObject(value);
    const own = (asText(node.alias) ?? asText(node.name) ?? '').toLowerCase();
    const writes = hooksOf(node).flatMap((sql) => remembered(known, sql, () => writesOf(sql, macros)));
    return [id, writes.length > 0 ? { ...node, hook_writes: distinct(writes.map((name) => name ?? own)) } : node];
  });
  return { ...manifest, nodes: Object.fromEntries(nodes) };
}
