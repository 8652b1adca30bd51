import { asExtract, type OpenExtract } from '../../archive/extracts.js';
import { distinct } from '../../base/collections.js';
import { EvidenceError } from '../../base/errors.js';
import { compareText } from '../../base/json.js';
import { toolVersion } from '../../base/package-files.js';
import type { ByteRanges } from '../../base/storage-ports.js';
import { joined, keysText, listed, present } from '../../base/wording.js';
import type { Trust } from '../../bundle/bag-ports.js';
import { MANIFEST, ORIGINAL, REPORT } from '../../bundle/layout.js';
import { type OpenBundle, openBag, openBundle } from '../../bundle/open-bundle.js';
import type { Problem } from '../../bundle/problems.js';
import { NO_TRUST, verifyBundle } from '../../bundle/verify-bundle.js';
import type { ExtractAnswers, ExtractComparison, Verification } from '../../format/generated/types.js';
import { EXTRACT_MEMBERS, MEMBERS } from '../../format/members.js';
import { problem } from '../../format/notices.js';
import { parseStored, schemaProblems } from '../../format/schemas.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { isPartOf } from '../../questions/disclosure/withheld-places.js';
import { extractPage } from '../../views/extract/extract-page.js';
import { compareFigure } from './compare-figure.js';
import { pageFaults } from './compare-page.js';
import { extractCell, extractedBundle } from './contents.js';
import { digestsOf } from './figures.js';

type Outcome = Omit<ExtractComparison, 'location' | 'agrees'> & { problems: Problem[] };

const OWN_MEMBER = /^(?!data\/)|^data\/(original|schemas)\//;

function differs(subject: string, places: readonly string[]): Problem[] {
  if (places.length === 0) return [];
  const message = `The original does not say what the extract says in ${listed(places)}.`;
  return [problem('EXTRACT_DIFFERS', subject, message, 'Rely on the original, and find out who sealed the extract.')];
}

function notCompared(
  subject: string,
  message: string,
  remedy = 'Give a sound extract, and a sound copy of the bundle that it names.',
): Outcome {
  const problems = [problem('EXTRACT_NOT_COMPARED', subject, message, remedy)];
  return { figures: 0, left_out: [], page: 'not_compared', not_checked: [], problems };
}

/** What the extract says besides its figures' answers, where the original says otherwise. */
async function otherDifferences({ contents }: OpenExtract, answers: ExtractAnswers, bundle: OpenBundle) {
  const isStated = (part: unknown, whole: unknown): boolean => isPartOf(part, whole, '', (_, absent) => absent);
  const { statements } = await new StoredAnswers(bundle).document(MEMBERS.collection, 'collection');
  const digests = await digestsOf(bundle);
  const miscited = answers.cited.filter(({ member, sha256: digest }) => digests.get(member) !== digest);
  return present(
    !isStated(contents.bundle, extractedBundle(bundle)) && 'its description of the bundle',
    !isStated(contents.cells, answers.figures.map(extractCell)) && 'its list of cells',
    !isStated(answers.request, statements) && 'the time of submission',
    ...miscited.map(({ member }) => `the hash of ${member}`),
  );
}

async function compare(extract: OpenExtract, bundle: OpenBundle): Promise<Outcome> {
  const { info, contents, members } = extract;
  const subject = `${EXTRACT_MEMBERS.answers} in ${extract.location}`;
  const bytes = await extract.read(EXTRACT_MEMBERS.answers);
  const answers = parseStored('extract-answers', bytes, subject, 'BUNDLE_UNREADABLE');
  const stored = new StoredAnswers(bundle);
  const compared = [];
  for (const figure of answers.figures) {
    const { cell, keys } = extractCell(figure);
    compared.push({ name: joined([cell, keysText(keys)]), ...(await compareFigure(stored, figure)) });
  }

  const isOwnRelease = info.toolVersion === toolVersion();
  const isFromLaterRelease = !isOwnRelease && schemaProblems('extract-answers', answers).length > 0;
  if (isFromLaterRelease && compared.some((one) => one.differs.length > 0)) {
    const message = `Release ${info.toolVersion} made the extract. It states things that this release cannot find in the original.`;
    return notCompared(extract.location, message, 'Compare them with that release or a later one.');
  }

  const page = await extractPage({ info, contents, answers, hasManifest: members.includes(ORIGINAL + MANIFEST) });
  const ownPage = members.includes(REPORT) ? String(await extract.read(REPORT)) : '';
  const isSamePage = ownPage === page;
  const known: string[] = Object.values(EXTRACT_MEMBERS);
  const attached = members.filter((member) => !OWN_MEMBER.test(member) && !known.includes(member));
  const readOtherwise = compared.filter(({ sameComponents }) => !sameComponents).map(({ name }) => name);
  return {
    figures: compared.length,
    left_out: distinct(compared.flatMap(({ leftOut }) => leftOut)).sort(compareText),
    page: isSamePage ? 'same' : 'not_compared',
    not_checked: present(
      !isSamePage &&
        `${REPORT}: it is not the page that this release makes from the extract's statements. Release ${info.toolVersion} may have worded it otherwise, or it may say something else. Rely on ${EXTRACT_MEMBERS.answers}.`,
      readOtherwise.length > 0 &&
        `How the components of ${listed(readOtherwise)} are put together: this release reads the SQL otherwise.`,
      attached.length > 0 && `What the attachments say: ${listed(attached)}.`,
      contents.standing && 'Whether the bundle was the current version, which only the archive says.',
    ),
    problems: [
      ...compared.flatMap((one) => differs(one.name, one.differs)),
      ...differs(extract.location, await otherDifferences(extract, answers, bundle)),
      ...differs(extract.location, isSamePage ? [] : pageFaults(ownPage, isOwnRelease ? page : null, answers)),
    ],
  };
}

async function outcomeOf(ranges: ByteRanges, verification: Verification, original: ByteRanges): Promise<Outcome> {
  if (!verification.intact) return notCompared(ranges.location, 'The extract is not intact, so it was not compared.');
  const extract = await asExtract(await openBag(ranges));
  // Its id ties it to the seal that the extract carries, whose signer was judged with the extract.
  const { intact, bundle_id: id } = await verifyBundle(original, NO_TRUST);
  const { location } = original;
  if (!intact) return notCompared(location, `${location} is altered. Run verify on it to see the damage.`);
  const { version, id: wanted } = extract.info.original;
  if (id !== wanted)
    return notCompared(location, `${location} has the id ${id}. The extract is of version ${version}, ${wanted}.`);
  return compare(extract, await openBundle(original));
}

/** Verifies an extract, and that the bundle which it was cut from says the same. */
export async function verifyAgainst(ranges: ByteRanges, original: ByteRanges, trust: Trust): Promise<Verification> {
  const verification = await verifyBundle(ranges, trust);
  const { extract, intact } = verification;
  if (!extract && intact)
    throw new EvidenceError('USAGE', `${ranges.location} is not an extract. Write: verify EXTRACT --against BUNDLE.`);
  if (!extract) return verification;
  const { problems, ...outcome } = await outcomeOf(ranges, verification, original);
  return {
    ...verification,
    problems: [...verification.problems, ...problems],
    extract: { ...extract, against: { location: original.location, agrees: problems.length === 0, ...outcome } },
  };
}
