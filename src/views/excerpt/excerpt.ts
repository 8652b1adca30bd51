import { readFile } from 'node:fs/promises';
import { distinct } from '../../base/collections.js';
import { MEMBERS } from '../../format/members.js';
import type { StoredAnswers } from '../../format/stored-answers.js';
import { TemplateNames } from '../../format/template-names.js';
import { CONTENTS, type Contents } from '../report/pages/held-filing.js';
import type { Built } from './built.js';
import { EmbeddedMembers } from './embedded-members.js';
import { ExcerptFacts } from './excerpt-facts.js';
import { readTraces } from './excerpt-traces.js';

/** The workbook words the whole answer of so many mart columns. */
const MOST_ANSWERED = 200;

export type Excerpt = Awaited<ReturnType<typeof readExcerpt>>;

/** The report carries the traces as the bundle stores them, so a mart column costs it no work of its own. */
async function embedTraces({ payload }: Built, embedded: EmbeddedMembers): Promise<void> {
  const members = payload.files.map(({ path }) => path);
  const traces = members.filter((member) => member.startsWith('data/traces/') && member !== MEMBERS.dependencies);
  for (const member of [MEMBERS.cells, ...traces]) await embedded.add(member, await readFile(payload.pathOf(member)));
}

/** As much of a payload as the workbook and the report show. */
export async function readExcerpt(answers: StoredAnswers, built: Built) {
  const embedded = new EmbeddedMembers();
  const answered = new Set(distinct(built.directory.cells.map(({ trace }) => trace)).slice(0, MOST_ANSWERED));
  const facts = new ExcerptFacts(built);
  await Promise.all([facts.read(answers, embedded, answered), embedTraces(built, embedded)]);
  const contents: Contents = { tables: [...facts.tables.values()], names: built.directory.names };
  await embedded.add(CONTENTS, JSON.stringify(contents));
  return {
    embedded,
    facts,
    names: new TemplateNames(built.directory.names),
    traces: await readTraces(answers, built, facts, answered),
    summary: await answers.document(MEMBERS.summary, 'summary'),
    validation: await answers.document(MEMBERS.validation, 'validation-summary'),
  };
}
