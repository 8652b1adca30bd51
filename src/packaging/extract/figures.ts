import { distinct } from '../../base/collections.js';
import { compareText, isObject } from '../../base/json.js';
import { MANIFEST } from '../../bundle/layout.js';
import { parseManifest } from '../../bundle/manifest.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import type {
  CellAnswer,
  ExtractAnswers,
  ExtractedComponents,
  ResponseQuery,
  SealedResponse,
} from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { respond } from '../../format/respond.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { componentsOf } from '../../questions/components/components.js';
import { allowedFact } from '../../questions/disclosure/allowed-figure.js';
import { disclose, tellingMembers } from '../../questions/disclosure/disclose.js';
import { only } from '../../questions/disclosure/only.js';
import { findFact } from '../../questions/trace/find-fact.js';

/** What a letter may cite besides the members that an answer names. */
const ALWAYS_CITED: string[] = [MEMBERS.collection, MEMBERS.snapshot, MEMBERS.taxonomy];

/** A figure's components as an extract holds them, and the members that they rest on. */
export async function extractedComponents(
  answers: StoredAnswers,
  answer: CellAnswer,
): Promise<{ components: ExtractedComponents | null; members: string[] }> {
  const found = await componentsOf(answers, answer);
  if (!found) return { components: null, members: [] };
  const parts = found.parts.map(({ role, sign, name, fact }) => ({
    role,
    sign,
    name,
    fact: fact && allowedFact(fact),
  }));
  return {
    components: { ...only(found, ['form', 'complete', 'result', 'difference', 'agrees']), parts },
    members: membersIn(found),
  };
}

function membersIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(membersIn);
  if (!isObject(value)) return [];
  return [...(typeof value.member === 'string' ? [value.member] : []), ...Object.values(value).flatMap(membersIn)];
}

export const digestsOf = async (bundle: OpenBundle) =>
  parseManifest(MANIFEST, (await bundle.read(MANIFEST)).toString());

/** What may be disclosed of the figures asked for, and the members of the bundle whose names may not be. */
export async function cutFigures(
  bundle: OpenBundle,
  queries: readonly ResponseQuery[],
): Promise<{ answers: ExtractAnswers; telling: string[] }> {
  const stored = new StoredAnswers(bundle);
  const asked = new Map<string, SealedResponse>();
  const members = [...ALWAYS_CITED];
  for (const query of queries) {
    const found = await findFact(stored, query);
    const { kind, keys, line, member } = found.fact;
    // One figure can be asked for twice, by its cell and by its label.
    asked.set(JSON.stringify([kind.address, keys, line]), await respond(stored, found, query));
    members.push(member, kind.trace.member);
  }
  const responses = [...asked.values()];
  const made = [];
  for (const { answer } of responses) made.push(await extractedComponents(stored, answer));
  const components = made.map((one) => one.components);
  const related = components.flatMap((one) => one?.parts.flatMap(({ fact }) => fact ?? []) ?? []);
  const figures = (await disclose(stored, responses, related)).map(({ answer, gaps, findings, withheld }, at) => ({
    answer,
    gaps,
    findings,
    withheld,
    components: components[at] ?? null,
  }));

  const digests = await digestsOf(bundle);
  const cited = distinct([...members, ...made.flatMap((one) => one.members), ...membersIn(figures)]).sort(compareText);
  const { statements } = await stored.document(MEMBERS.collection, 'collection');
  const uncited = bundle.members.filter((member) => !cited.includes(member));
  return {
    answers: {
      figures,
      request: { submitted_at: statements.submitted_at, submitted_at_assumed: statements.submitted_at_assumed },
      cited: cited.flatMap((member) => {
        const sha256 = digests.get(member);
        return sha256 ? { member, sha256 } : [];
      }),
    },
    telling: await tellingMembers(stored, responses, related, uncited),
  };
}
