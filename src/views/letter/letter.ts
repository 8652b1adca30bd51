import { distinctValues, groupsOf } from '../../base/collections.js';
import { loadTemplate, templateFile, verbatim } from '../templates.js';
import type { Citations } from './citations.js';
import { type LetterParts, letterBlocks } from './letter-blocks.js';
import { letterMarkdown } from './letter-markdown.js';

export const REPLY_FORMATS = ['docx', 'html', 'md'] as const;
export type ReplyFormat = (typeof REPLY_FORMATS)[number];

/** Something to settle before a letter is sent. It stands on the internal cover page only. */
export interface Point {
  /** Who can settle it, where the evidence names someone. Otherwise it falls to whoever signs. */
  owner: string | null;
  /** The figure or table that it concerns, unless it concerns the whole letter. */
  about: string | null;
  text: string;
  action: string;
}

/** What one kind of letter adds to the frame that all share. */
export interface Letter {
  subject: string;
  /** The templates of what stands between the salutation and the closing, and of the annex on method. */
  templates: { body: string; annex?: string };
  /** Both templates get it. */
  view: object;
  points: readonly Point[];
  citations: Citations;
}

export interface LetterOptions {
  /** False leaves the internal cover page out. */
  cover?: boolean;
}

// Word refuses a file with a control character.
const UNPRINTABLE = /[^\P{Cc}\n\r\t]|[\p{Cs}\ufffe\uffff]/gu;

async function rendered(template: string, view: object): Promise<string> {
  return (await loadTemplate(template))(view).replace(UNPRINTABLE, '\ufffd');
}

function byOwner(points: readonly Point[]) {
  const owners = [...groupsOf(distinctValues([...points]), ({ owner }) => owner ?? '')];
  return owners.sort(([a], [b]) => a.localeCompare(b, 'en')).map(([owner, own]) => ({ owner, points: own }));
}

async function markupOf(draft: Letter, { cover = true }: LetterOptions): Promise<LetterParts<string>> {
  const { subject, templates, view, points, citations } = draft;
  const { texts, files } = citations.numbered([
    await rendered(templates.body, view),
    templates.annex ? await rendered(templates.annex, view) : '',
  ]);
  const [body = '', method = ''] = texts;
  const bundles = [...groupsOf(files, ({ bundle }) => bundle.id).values()].map((own) => ({
    ...own[0].bundle,
    files: own,
  }));
  const letter = await rendered('reply/frame/letter', { subject, body: verbatim(body) });
  const annex = await rendered('reply/frame/annex', { method: method.trim() && verbatim(method), bundles });
  const placeholders = `${letter}${annex}`.split('<mark>').length - 1;
  const internal = { subject, placeholders, owners: byOwner(points) };
  return { cover: cover ? await rendered('reply/frame/cover', internal) : null, letter, annex };
}

/** Sets a letter in its frame: the internal cover page, the letterhead and closing, and the annex. */
export async function writeLetter(draft: Letter, format: ReplyFormat, options: LetterOptions = {}): Promise<Buffer> {
  const { cover, letter, annex } = await markupOf(draft, options);
  if (format === 'html') {
    const page = await loadTemplate('reply/frame/page');
    const style = verbatim(templateFile('reply/frame/page.css'));
    const parts = { cover: cover && verbatim(cover), letter: verbatim(letter), annex: verbatim(annex) };
    return Buffer.from(page({ subject: draft.subject.replace(UNPRINTABLE, '\ufffd'), style, ...parts }));
  }
  const parts = { cover: cover ? letterBlocks(cover) : null, letter: letterBlocks(letter), annex: letterBlocks(annex) };
  if (format === 'docx') return (await import('./letter-docx.js')).letterDocx(parts);
  const texts = [parts.cover, parts.letter, parts.annex].flatMap((blocks) => (blocks ? letterMarkdown(blocks) : []));
  return Buffer.from(texts.join('\n---\n\n'));
}
