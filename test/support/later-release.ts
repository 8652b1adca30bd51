// A stand-in for a later release: it changes a real bag as one might, and seals it again with a real key.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../src/base/hash.js';
import { packageFile } from '../../src/base/package-files.js';
import { manifestText } from '../../src/bundle/manifest.js';
import { publicKeyPem } from '../../src/bundle/pem.js';
import { PartExpander } from '../../src/format/shared-parts.js';
import { PartStore } from '../../src/packaging/build/part-store.js';
import { entriesOf, rawZip, unpacked } from './rezip.js';
import { scratch } from './scratch.js';
import { KEY } from './sealing.js';

export const NOVEL = 'novel';

const SCHEMAS = {
  'data/checkpoint.json': 'checkpoint',
  'data/extract.json': 'extract',
  'data/answers.json': 'extract-answers',
  'data/summary.json': 'summary',
  'data/lineage-snapshot.json': 'lineage-snapshot',
  'data/auditor-response.json': 'auditor-response',
  'data/validation-summary.json': 'validation-summary',
  'data/glossary.json': 'glossary',
  'data/bcbs-239-index.json': 'bcbs-239-index',
  'data/impact-index.json': 'impact-index',
  'data/facts/index.json': 'fact-index',
  'data/facts/cells.json': 'cell-directory',
  'data/facts/part-': 'fact-part',
  'data/traces/pack-': 'trace-pack',
  'data/traces/dependencies.json': 'dependencies',
};

export interface Additions {
  /** Adds a key to every object, and an item to every fact's row. */
  keys?: boolean;
  /** Replaces every listed value, or those under the keys named. */
  values?: boolean | string[];
  /** Edits the text of members, by path. Traces are edited whole, and then split into parts. */
  edits?: Record<string, (text: string) => string>;
}

const schemaFiles = new Map();

function resolved(reference: string, from: string) {
  const [name, pointer = ''] = reference.split('#');
  const file = name || from;
  if (!schemaFiles.has(file)) schemaFiles.set(file, JSON.parse(readFileSync(packageFile(`schemas/${file}`), 'utf8')));
  const steps = pointer.split('/').slice(1);
  return { file, schema: steps.reduce((schema, step) => schema[step], schemaFiles.get(file)) };
}

function grown(document, schemaName: string, { keys, values }: Additions) {
  function grow(value, schema, file: string, key: string) {
    if (value === null || !schema) return value;
    if (schema.$ref) {
      const target = resolved(schema.$ref, file);
      return grow(value, target.schema, target.file, key);
    }
    if (schema.anyOf) return grow(value, schema.anyOf[0], file, key);
    if (schema.enum) return values === true || (values || []).includes(key) ? NOVEL : value;
    if (Array.isArray(schema.items))
      return [...value.map((item, at) => grow(item, schema.items[at], file, key)), ...(keys ? [NOVEL] : [])];
    if (Array.isArray(value)) return value.map((item) => grow(item, schema.items, file, key));
    if (typeof value !== 'object') return value;
    const entries = Object.entries(value).map(([name, inner]) => [
      name,
      grow(inner, schema.properties?.[name] ?? schema.additionalProperties, file, name),
    ]);
    return { ...Object.fromEntries(entries), ...(keys && schema.properties && { added_later: { by: [NOVEL] } }) };
  }
  return grow(document, { $ref: `${schemaName}.schema.json` }, '', '');
}

function splitIntoParts(whole: string, { keys }: Additions): string {
  const store = new PartStore();
  const text = store.encode(JSON.parse(whole));
  const added = keys ? `"added_later":"${NOVEL}",` : '';
  return `{${added}"document":${text},"more_parts":null,"shared_parts":{${store.entries().get(0).join()}}}`;
}

/** The path of a copy of a bag with the additions, sealed by `KEY`. */
export async function fromLaterRelease(zip: string, additions: Additions): Promise<string> {
  const files: Record<string, Buffer | string> = await unpacked(zip);
  const inParts: string[] = [];
  for (const path of Object.keys(files)) {
    const schema = Object.entries(SCHEMAS).find(([start]) => path.startsWith(start))?.[1];
    if (!schema) continue;
    const stored = JSON.parse(String(files[path]));
    if (stored.shared_parts) inParts.push(path);
    // The bundles of the tests are small, so each pack holds all its parts.
    const whole = stored.shared_parts
      ? new PartExpander((id) => stored.shared_parts[id]).expand(stored.document)
      : stored;
    files[path] = JSON.stringify(grown(whole, schema, additions));
  }
  let info = String(files['bag-info.txt']).replace(/(Key-Fingerprint: ).*/, `$1${KEY.fingerprint}`);
  if (additions.values === true) info = info.replace(/(Evidence-Status: ).*/, `$1${NOVEL}`);
  if (additions.keys) {
    info += `Evidence-Added-Later: ${NOVEL}\n`;
    files['data/added-later.json'] = '{}';
  }
  files['bag-info.txt'] = info;
  for (const [path, edit] of Object.entries(additions.edits ?? {})) files[path] = edit(String(files[path]));
  for (const path of inParts) files[path] = splitIntoParts(String(files[path]), additions);

  const manifestOf = (listed: RegExp) => {
    const paths = Object.keys(files).filter((path) => listed.test(path));
    return manifestText(new Map(paths.map((path) => [path, sha256(files[path])])));
  };
  files['manifest-sha256.txt'] = manifestOf(/^data\//);
  const tags = manifestOf(/^(?!data\/|seal\/|tagmanifest)/);
  files['tagmanifest-sha256.txt'] = tags;
  files['seal/signature.der'] = Buffer.from(await KEY.signer.sign(Buffer.from(tags)));
  files['seal/signer.pem'] = publicKeyPem(await KEY.signer.publicKey());
  return join(scratch({ 'later.zip': rawZip(entriesOf(files)) }), 'later.zip');
}
