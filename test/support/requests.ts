import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureKeyFile } from '../../src/adapters/key-file.js';
import { fileRanges } from '../../src/bundle/file-ranges.js';
import { openBundle } from '../../src/bundle/open-bundle.js';
import { traceCell } from '../../src/questions/trace/trace.js';
import type { Settings } from '../../src/wiring/settings.js';
import { packageRequest } from '../../src/wiring/submissions.js';
import { evidenceText } from './report-text.js';
import { unpacked } from './rezip.js';
import { scratch } from './scratch.js';

const ROOT = join(import.meta.dirname, '../..');
export const CET1 = 'C 01.00 r0020 c0010';
export const key = await ensureKeyFile(scratch());

/** A copy of a worked case in `test/fixtures`, with changes to its request and further files. */
export function caseWith(
  name: 'own-funds' | 'plain-xbrl',
  changes: object = {},
  files: Record<string, string | Buffer> = {},
): string {
  const folder = scratch(files);
  cpSync(join(ROOT, 'test/fixtures', name), folder, { recursive: true, force: false });
  const path = join(folder, 'submission.json');
  const request = JSON.parse(readFileSync(path, 'utf8'));
  if (request.taxonomy) request.taxonomy = [join(ROOT, 'examples/bank/taxonomy')];
  writeFileSync(path, JSON.stringify({ ...request, ...changes }));
  return path;
}

/** Packages in this process, and gives the result with ways to read the bundle. */
export async function packaged(request: string, settings: Settings = {}) {
  const result = await packageRequest(request, { archive: scratch(), signingKey: key.path, ...settings });
  const bundle = await openBundle(fileRanges(result.location));
  return {
    ...result,
    bundle,
    json: async (member: string) => JSON.parse((await bundle.read(member)).toString()),
    trace: (text = CET1) => traceCell(bundle, { text, where: {} }),
    /** Every member as one text, with the filing and the workbook unpacked. */
    async allText() {
      const members = await Promise.all(bundle.members.map(bundle.read));
      const zips = members.filter((bytes) => bytes.toString('latin1', 0, 2) === 'PK');
      const inner = await Promise.all(
        zips.map((bytes) => unpacked(join(scratch({ 'inner.zip': bytes }), 'inner.zip'))),
      );
      return [...members, ...inner.flatMap((files) => Object.values(files))].map(evidenceText).join('');
    },
  };
}

export const codes = (notices: { code: string; subject: string }[]) =>
  notices.map(({ code, subject }) => `${code} ${subject}`);
