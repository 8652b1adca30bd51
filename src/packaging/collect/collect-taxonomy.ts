import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { compareText } from '../../base/json.js';
import { requireWithin } from '../../base/limits.js';
import { listed } from '../../base/wording.js';
import type { Filing } from '../../evidence/filing/filing.js';
import type { InputRef } from '../../evidence/input-ports.js';
import { extractTaxonomy } from '../../evidence/taxonomy/taxonomy-extract.js';
import { openTaxonomyPackage, type TaxonomyEntry, taxonomyFiles } from '../../evidence/taxonomy/taxonomy-files.js';
import { extractNames } from '../../evidence/taxonomy/taxonomy-names.js';
import type { TaxonomyExtract } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { gap } from '../../format/notices.js';
import { conform, parseConforming } from '../../format/schemas.js';
import type { Gathering } from './gathering.js';

function looseEntry(file: InputRef): TaxonomyEntry {
  const read = async (): Promise<Buffer> => {
    requireWithin('evidenceBytes', file.size, file.name);
    return file.read();
  };
  return { path: file.location.replaceAll('\\', '/'), read };
}

async function extractFrom(
  files: InputRef[],
  filing: Filing,
  gathering: Gathering,
): Promise<TaxonomyExtract | undefined> {
  const scratch = join(gathering.folder, 'taxonomy');
  const closers: (() => void)[] = [];
  try {
    await mkdir(scratch, { recursive: true });
    const entries: TaxonomyEntry[][] = [];
    for (const [number, file] of files.entries()) {
      const open = async (): Promise<TaxonomyEntry[]> => {
        if (!/\.zip$/i.test(file.name)) return [looseEntry(file)];
        const path = file.location.startsWith('s3://') ? join(scratch, `${number}.zip`) : file.location;
        if (path !== file.location) await file.copyTo(path);
        const zip = await openTaxonomyPackage(path, file.name);
        closers.push(zip.close);
        return zip.entries;
      };
      entries.push((await gathering.attempt('taxonomy', file.name, open)) ?? []);
    }
    const byUrl = await taxonomyFiles(entries.flat());
    const extract = await extractTaxonomy(byUrl, filing.entryPoint ?? '', filing.tableFiles);
    if (!extract) {
      const message = `The taxonomy lacks the JSON file of the filing's entry point, ${filing.entryPoint ?? 'which the filing does not name'}.`;
      const remedy = "Name the taxonomy packages of the filing's release, or a folder laid out by URL.";
      gathering.addGap('taxonomy', gap('TAXONOMY_LACKS_MODULE', 'taxonomy', message, remedy));
    }
    return extract && { ...extract, ...(await extractNames(byUrl, extract.tables)) };
  } finally {
    for (const close of closers) close();
    await rm(scratch, { recursive: true, force: true });
  }
}

/** A supplement whose taxonomy lacks a table's linkbases keeps the names that the earlier bundle has for it. */
function combinedNames(earlier: TaxonomyExtract, later: TaxonomyExtract): Pick<TaxonomyExtract, 'names' | 'linkbases'> {
  if (!earlier.names) return {};
  const layouts = [...earlier.names.tables, ...(later.names?.tables ?? [])];
  const tables = [...new Map(layouts.map((layout) => [layout.table, layout])).values()];
  return {
    names: {
      tables: tables.sort((a, b) => compareText(a.table, b.table)),
      members: { ...earlier.names.members, ...later.names?.members },
    },
    linkbases: { ...earlier.linkbases, ...later.linkbases },
  };
}

function combined(earlier: TaxonomyExtract, later: TaxonomyExtract): TaxonomyExtract {
  const kept = earlier.tables.filter(({ url }) => later.missing.includes(url));
  return {
    ...later,
    ...combinedNames(earlier, later),
    tables: [...kept, ...later.tables].sort((a, b) => compareText(a.file, b.file)),
    missing: later.missing.filter((url) => !kept.some((table) => table.url === url)),
  };
}

/** A taxonomy is hundreds of megabytes, so only what places this filing's facts is kept, with each file's hash. */
export async function collectTaxonomy(references: string[], filing: Filing, gathering: Gathering): Promise<void> {
  const files = await gathering.find('taxonomy', references);
  if (files.length === 0) return;
  const name = listed(references.map((reference) => reference.replace(/^.*[/\\](?=.)/, '')));
  const extract = await gathering.attempt('taxonomy', name, () => extractFrom(files, filing, gathering));
  // The linkbases are left out of the request's digest, so that a request is the same with or without names.
  for (const { sha256 } of extract ? [extract, ...extract.tables] : []) gathering.noteContent('taxonomy', sha256);
  if (!extract) return;
  const [earlier] = await gathering.sources('taxonomy');
  const whole = earlier ? combined(parseConforming('taxonomy', earlier.bytes, earlier.member), extract) : extract;
  await gathering.write(MEMBERS.taxonomy, JSON.stringify(conform('taxonomy', whole, MEMBERS.taxonomy)));
  gathering.files.push({
    role: 'taxonomy',
    name,
    member: MEMBERS.taxonomy,
    original_sha256: null,
    screened: true,
    removed: [],
  });
}
