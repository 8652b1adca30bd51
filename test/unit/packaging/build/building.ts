import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { localInputs } from '../../../../src/adapters/local-inputs.js';
import type { Inputs } from '../../../../src/evidence/input-ports.js';
import { respond } from '../../../../src/format/respond.js';
import { StoredAnswers } from '../../../../src/format/stored-answers.js';
import { buildPayload } from '../../../../src/packaging/build/build.js';
import { collectEvidence } from '../../../../src/packaging/collect/collect.js';
import { parseRequest } from '../../../../src/packaging/collect/read-request.js';
import { findFact } from '../../../../src/questions/trace/find-fact.js';
import { scratch } from '../../../support/scratch.js';

type Files = Record<string, string | Buffer>;

/** Collects a request whose filing is the file `filing`. No kind of evidence is required, so each gap has a cause. */
export function collect(files: Files, values: object, wrap = (inputs: Inputs) => inputs) {
  const request = parseRequest(
    'r.json',
    Buffer.from(JSON.stringify({ submission_id: 'a', filing: 'filing', ...values })),
  );
  const ports = { inputs: wrap(localInputs(scratch(files))), folder: scratch(), now: () => new Date(0) };
  return collectEvidence(request, { requiredEvidence: [] }, ports);
}

export async function build(files: Files, values: object = {}) {
  const set = await collect(files, values);
  const { summary } = await buildPayload(set);
  const answers = new StoredAnswers({ location: set.folder, read: (member) => readFile(join(set.folder, member)) });
  const trace = async (text: string, where = {}) =>
    respond(answers, await findFact(answers, { text, where }), { text, where });
  return { summary, answers, trace };
}

export function codesOf({ gaps, findings }: Record<'gaps' | 'findings', { code: string }[]>): string[] {
  return [...gaps, ...findings].map(({ code }) => code);
}
