import { posix } from 'node:path';
import { SaxesParser } from 'saxes';
import { groupsOf } from '../../base/collections.js';
import { EvidenceError, messageOf } from '../../base/errors.js';
import { localName } from '../../base/names.js';
import { decodeText } from '../../base/text.js';
import { openZip, readWhole, type ZipFile } from '../filing/zip-file.js';
import type { TaxonomyFiles } from './taxonomy-extract.js';
import { NAMING_LINKBASE } from './taxonomy-names.js';

/** A file of a taxonomy folder or package, by its path. */
export interface TaxonomyEntry {
  path: string;
  read(): Promise<Buffer>;
}

function damaged(name: string, cause: unknown): EvidenceError {
  if (cause instanceof EvidenceError) return cause;
  const message = `${name} cannot be read as a taxonomy package (${messageOf(cause)}). Download it again.`;
  return new EvidenceError('INPUT_UNREADABLE', message, { cause });
}

export async function openTaxonomyPackage(
  path: string,
  name: string,
): Promise<{ entries: TaxonomyEntry[]; close: ZipFile['close'] }> {
  const fail = (cause: unknown): never => {
    throw damaged(name, cause);
  };
  const zip = await openZip(path, name).catch(fail);
  const entries = zip.members.map((member) => ({
    // Packages may share a root folder, and one's catalog must not lead into another.
    path: posix.join(path.replaceAll('\\', '/'), member.name),
    read: () => readWhole(member, 'evidenceBytes').catch(fail),
  }));
  return { entries, close: zip.close };
}

/** A package's catalog says which of its folders stands for which URL. */
async function rewritesOf(catalog: TaxonomyEntry): Promise<[url: string, folder: string][]> {
  const rewrites: [string, string][] = [];
  const parser = new SaxesParser();
  // A flaw elsewhere in the catalog does not spoil its entries. A file that is then not found is reported by its URL.
  parser.on('error', () => undefined);
  parser.on('opentag', ({ name, attributes: { uriStartString, rewritePrefix } }) => {
    if (localName(name) !== 'rewriteURI' || !uriStartString || !rewritePrefix) return;
    rewrites.push([uriStartString, posix.join(posix.dirname(catalog.path), rewritePrefix)]);
  });
  parser.write(decodeText(await catalog.read())).close();
  return rewrites;
}

/** Finds files by URL: where a catalog puts them, else at a path that ends in the URL's host and path. */
export async function taxonomyFiles(entries: TaxonomyEntry[]): Promise<TaxonomyFiles> {
  const catalogs = entries.filter((entry) => /(^|\/)META-INF\/catalog\.xml$/i.test(entry.path));
  const rewrites = (await Promise.all(catalogs.map(rewritesOf))).flat();
  const documents = entries.filter(({ path }) => path.endsWith('.json') || NAMING_LINKBASE.test(path));
  const byName = groupsOf(documents, ({ path }) => posix.basename(path));
  return async (url) => {
    const rewritten = rewrites
      .filter(([start]) => url.startsWith(start))
      .map(([start, folder]) => posix.join(folder, url.slice(start.length)));
    const ending = url.replace(/^[a-z]+:\//i, '');
    const matches = (byName.get(posix.basename(url)) ?? []).filter(
      ({ path }) => rewritten.includes(path) || `/${path}`.endsWith(ending),
    );
    const [first, ...others] = await Promise.all(matches.map((entry) => entry.read()));
    if (first && others.some((bytes) => !bytes.equals(first)))
      throw new EvidenceError(
        'INPUT_UNREADABLE',
        `The taxonomy holds different copies of ${url}. Name only the release that the filing was made with.`,
      );
    return first;
  };
}
