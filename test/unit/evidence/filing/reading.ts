import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { identify } from '../../../../src/evidence/filing/identify.js';
import { openFiling } from '../../../../src/evidence/filing/open-filing.js';
import { extractTaxonomy } from '../../../../src/evidence/taxonomy/taxonomy-extract.js';
import { taxonomyFiles } from '../../../../src/evidence/taxonomy/taxonomy-files.js';
import type { Series } from '../../../../src/format/bundle-info.js';
import type { Fact } from '../../../../src/format/fact.js';
import { entriesOf, rawZip } from '../../../support/rezip.js';
import { scratch } from '../../../support/scratch.js';
import { csvChunks, type SyntheticFiling, xmlChunks } from '../../../support/synthetic-filing.js';

export type Files = Record<string, string | Buffer | undefined>;
export type ReadFact = Fact['kind'] & Omit<Fact, 'kind'> & { cells: string[]; file: string; line: number };

const folder = scratch();

export function xmlOf(filing: SyntheticFiling, options = {}): string {
  return [...xmlChunks(filing, options)].join('');
}

export function csvFilesOf(filing: SyntheticFiling): Record<string, string> {
  return Object.fromEntries(Object.entries(csvChunks(filing)).map(([name, chunks]) => [name, [...chunks].join('')]));
}

export function zipOf(files: Files): Buffer {
  return rawZip(entriesOf(files, '').map((entry) => ({ ...entry, deflate: true })));
}

/** The filing as a report package, with some files of `reports/` replaced or left out. */
export function csvOf(filing: SyntheticFiling, reports: Files = {}): Buffer {
  const changed = Object.entries(reports).map(([name, content]) => [`filing/reports/${name}`, content]);
  return zipOf({ ...csvFilesOf(filing), ...Object.fromEntries(changed) });
}

function looseTaxonomy(files: Files) {
  return taxonomyFiles(
    entriesOf(files, '').map(({ name, content }) => ({ path: name, read: async () => Buffer.from(content) })),
  );
}

/** Reads a filing called `filing.dat`, so that nothing can depend on its name. */
export async function read(bytes: string | Buffer, taxonomy?: Files, stated: Partial<Series> = {}) {
  const path = join(folder, 'filing.dat');
  writeFileSync(path, bytes);
  const filing = await openFiling(path, 'filing.dat');
  try {
    const extract =
      taxonomy && (await extractTaxonomy(await looseTaxonomy(taxonomy), filing.entryPoint ?? '', filing.tableFiles));
    const facts: ReadFact[] = [];
    const content = await filing.read(extract ?? null, stated, {
      add: ({ kind, cells, file }, keys, value, line) => facts.push({ ...kind, cells, file, keys, value, line }),
      restart: () => facts.splice(0),
    });
    const codes = [...content.gaps, ...content.findings].map(({ code }) => code);
    return { filing, content, extract, facts, codes, series: () => identify(filing, content, stated) };
  } finally {
    filing.close();
  }
}
