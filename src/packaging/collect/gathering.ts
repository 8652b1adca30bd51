import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { addTo } from '../../base/collections.js';
import { withoutCredentials } from '../../base/credentials.js';
import { EvidenceError } from '../../base/errors.js';
import { sha256, sha256OfFile } from '../../base/hash.js';
import { requireWithin } from '../../base/limits.js';
import type { InputFile, Screened } from '../../base/source-file.js';
import { words } from '../../base/wording.js';
import { filesOf } from '../../evidence/evidence-set.js';
import type { InputRef, Inputs, SkippedInput } from '../../evidence/input-ports.js';
import { findNeeded } from '../../evidence/sources.js';
import { StoredSources } from '../../evidence/stored-sources.js';
import type { CollectedFile, CollectionGap, SourceRole } from '../../format/generated/types.js';
import { type Gap, gap } from '../../format/notices.js';
import { freeMember, inLatinLetters } from './member-names.js';
import { screenedValue } from './statements.js';

const NO_CONTENT = 'missing';

function failureGap(role: SourceRole, subject: string, { code, message }: EvidenceError): Gap {
  const later = 'and add it with a `supplements` request.';
  if (code === 'SOURCE_UNAVAILABLE')
    return gap(code, subject, message, `Collect the ${role} once the source is back, ${later}`);
  return gap('EVIDENCE_UNREADABLE', subject, message, `Correct the ${words(role)} input, ${later}`);
}

const WHY_SKIPPED: Record<SkippedInput['reason'], [problem: string, remedy: string]> = {
  hidden: ['is hidden', 'If it is evidence, name it by its own path. If not, move it out of the folder.'],
  link: ['is a link that leads nowhere', 'Restore what it leads to, or remove the link.'],
  folder: ['is a folder that cannot be opened', 'Give this user the right to read it, or move it out.'],
};

function skippedGap(role: SourceRole, { name, reason }: SkippedInput): Gap {
  const [problem, remedy] = WHY_SKIPPED[reason];
  return gap('EVIDENCE_SKIPPED', name, `${name} ${problem}, so it was not taken as ${words(role)}.`, remedy);
}

/** What has been collected so far. Evidence that cannot be had becomes a gap here, and collection goes on. */
export class Gathering extends StoredSources {
  gaps: CollectionGap[] = [];
  /** The hashes of the files that the request names, for its digest. */
  readonly contents = new Map<SourceRole, string[]>();
  /** The request's paths that led to a file. */
  readonly found: { role: SourceRole; reference: string }[] = [];
  private readonly inputs: Inputs;

  constructor(folder: string, inputs: Inputs) {
    super(folder);
    this.inputs = inputs;
  }

  noteContent(role: SourceRole, hash: string): void {
    addTo(this.contents, role, hash);
  }

  addGap(role: SourceRole, notice: Gap): void {
    const subject = withoutCredentials(notice.subject);
    const message = withoutCredentials(notice.message);
    this.gaps.push({ role, gap: { ...notice, subject, message } });
  }

  fail(role: SourceRole, subject: string, error: EvidenceError): void {
    this.addGap(role, failureGap(role, subject, error));
  }

  /** Runs a step whose failure must not stop the filing from being preserved. */
  async attempt<T>(role: SourceRole, subject: string, step: () => Promise<T>): Promise<T | undefined> {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof EvidenceError) || error.code === 'REQUEST_INVALID') throw error;
      this.fail(role, subject, error);
      return undefined;
    }
  }

  async find(role: SourceRole, references: readonly string[]): Promise<InputRef[]> {
    const found = new Map<string, InputRef>();
    const skipped = new Map<string, SkippedInput>();
    const onSkipped = (one: SkippedInput) => skipped.set(one.location, one);
    for (const reference of references) {
      const files = await this.attempt(role, reference, () => findNeeded(role, reference, this.inputs, onSkipped));
      if (files?.length) this.found.push({ role, reference });
      else this.noteContent(role, NO_CONTENT);
      if (files?.length === 0) {
        const message = `The request names ${reference} as ${role}, and there is no such file.`;
        this.addGap(
          role,
          gap('EVIDENCE_NOT_FOUND', reference, message, 'Correct the path, which is relative to the request.'),
        );
      }
      for (const file of files ?? []) if (!found.has(file.location)) found.set(file.location, file);
    }
    // These stay out of the request's digest, which has never covered them.
    for (const one of skipped.values()) if (!found.has(one.location)) this.addGap(role, skippedGap(role, one));
    return [...found.values()];
  }

  async read(role: SourceRole, file: InputRef): Promise<(InputFile & { sha256: string }) | undefined> {
    const bytes = await this.attempt(role, file.name, async () => {
      requireWithin('evidenceBytes', file.size, file.name);
      return file.read();
    });
    const hash = bytes ? sha256(bytes) : NO_CONTENT;
    this.noteContent(role, hash);
    return bytes && { name: file.name, bytes, sha256: hash };
  }

  /** Reads, screens and stores each file. One that cannot be screened is not stored. Null keeps a file as it is. */
  async takeScreened(
    role: SourceRole,
    files: readonly InputRef[],
    screen: (file: InputFile) => Screened | null | Promise<Screened | null>,
  ): Promise<void> {
    for (const ref of files) {
      const file = await this.read(role, ref);
      if (!file || filesOf(this, role).some(({ original_sha256 }) => original_sha256 === file.sha256)) continue;
      const screened = await this.attempt(role, file.name, async () => screen(file));
      if (screened) await this.store(role, file.name, screened, file.sha256);
      if (screened === null) await this.takeWhole(role, { ...ref, copyTo: (path) => writeFile(path, file.bytes) });
    }
  }

  async store(
    role: SourceRole,
    name: string,
    screened: Screened,
    original: string | null,
    table?: string,
  ): Promise<void> {
    const member = freeMember(this.files, role, await inLatinLetters(name), screened.extension);
    await this.write(member, screened.bytes);
    const { removed, findings = [] } = screened;
    const file: CollectedFile = { role, name, member, original_sha256: original, screened: true, removed };
    if (table !== undefined) file.table = table;
    if (findings.length > 0) file.findings = screenedValue(findings);
    this.files.push(file);
  }

  /** Stores a file byte for byte. */
  async takeWhole(role: SourceRole, file: InputRef): Promise<CollectedFile> {
    const member = freeMember(this.files, role, await inLatinLetters(file.name));
    const path = await this.pathFor(member);
    await file.copyTo(path).catch(async (error: unknown) => {
      await rm(path, { force: true });
      throw error;
    });
    const hash = await sha256OfFile(path);
    const stored = { role, name: file.name, member, original_sha256: hash, screened: false, removed: [] };
    this.noteContent(role, hash);
    this.files.push(stored);
    return stored;
  }

  async write(member: string, bytes: Buffer | string): Promise<void> {
    await writeFile(await this.pathFor(member), bytes);
    this.bytes.set(member, typeof bytes === 'string' ? Buffer.from(bytes) : bytes);
  }

  async pathFor(member: string): Promise<string> {
    const path = join(this.folder, member);
    await mkdir(dirname(path), { recursive: true });
    return path;
  }
}
