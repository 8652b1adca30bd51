import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ensureKeyFile, keyFileSigner } from '../../../src/adapters/key-file.js';
import { bagName, keyOf } from '../../../src/archive/keys.js';
import { fileRanges } from '../../../src/bundle/file-ranges.js';
import { openBundle } from '../../../src/bundle/open-bundle.js';
import { writeBag } from '../../../src/bundle/write-bag.js';
import { filledFiling, syntheticTable, writeCsvFiling, writeTaxonomy } from '../../support/synthetic-filing.js';
import { packageInto } from '../ours.js';
import { writeModuleRequest } from './module-pipeline.js';

const TABLES = 5;
const QUARTERS = 20;

const isIndex = (member: string) => Number(/\/(cells|dependencies|impact-index|summary|index)\.json$/.test(member));

/** A packaged filing of five wide marts, which all read the last of a chain of models. */
export async function firstBundle(folder: string, cells: number, models: number) {
  mkdirSync(folder, { recursive: true });
  const rows = cells / TABLES;
  const tables = Array.from({ length: TABLES }, (_, at) =>
    syntheticTable(`C_${10 + at}.00`, { rows, first: 1 + at * rows }),
  );
  const filing = filledFiling(tables);
  await writeCsvFiling(join(folder, 'filing.zip'), filing);
  writeTaxonomy(join(folder, 'taxonomy'), tables);
  const facts = tables.flatMap((table) => [...filing.facts(table)].map((fact) => ({ ...fact, cell: fact.cell.name })));
  const submission = writeModuleRequest(folder, 'wide', { facts, taxonomy: 'taxonomy', models });
  const { location } = await packageInto(join(folder, 'first'), submission);
  return { location, signingKey: (await ensureKeyFile(folder)).path };
}

/**
 * Seals what a bundle holds under other entities and dates, twenty quarters for each entity, and gives the keys.
 * Packaging each would take minutes. To save more time, the members that are no index hold one byte, or are left out.
 */
export async function sealCopies(
  first: { location: string; signingKey: string },
  archive: string,
  count: number,
  { onlyIndexes = false } = {},
): Promise<string[]> {
  const bundle = await openBundle(fileRanges(first.location));
  const unpacked = `${archive}-members`;
  mkdirSync(unpacked, { recursive: true });
  const members = bundle.members.filter((member) => (onlyIndexes ? isIndex(member) : member.startsWith('data/')));
  // As in the first bundle, the indexes lie in the ZIP's tail.
  members.sort((a, b) => isIndex(a) - isIndex(b));
  const payload = ['data/padding', ...members].map((path, at) => ({ path, file: join(unpacked, String(at)) }));
  for (const { path, file } of payload) writeFileSync(file, isIndex(path) ? await bundle.read(path) : '\n');
  // A reader fetches the last 128 KiB of a ZIP, so a copy must be as long as that.
  writeFileSync(payload[0].file, randomBytes(128 * 1024));

  const signer = keyFileSigner(first.signingKey);
  const keys = [];
  for (let at = 0; at < count; at++) {
    const entity = `DUMMYLEI${String(Math.floor(at / QUARTERS)).padStart(12, '0')}.CON`;
    const referenceDate = new Date(Date.UTC(2026, 3 - 3 * (at % QUARTERS), 0)).toISOString().slice(0, 10);
    const info = { ...bundle.info, series: { ...bundle.info.series, entity, referenceDate } };
    const file = join(archive, keyOf(info));
    mkdirSync(dirname(file), { recursive: true });
    await writeBag(file, { folder: bagName(info), info, payload }, { signer });
    keys.push(keyOf(info));
  }
  return keys;
}
