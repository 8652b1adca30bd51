import { loadTemplate, templateFile, verbatim } from '../templates.js';
import { letterBlocks } from './letter-blocks.js';
import { letterMarkdown } from './letter-markdown.js';
import { type LetterEvidence, letterView } from './letter-view.js';

export const REPLY_FORMATS = ['docx', 'html', 'md'] as const;
export type ReplyFormat = (typeof REPLY_FORMATS)[number];

// Word refuses a file with a control character.
const UNPRINTABLE = /[^\P{Cc}\n\r\t]|[\p{Cs}\ufffe\uffff]/gu;

export async function writeLetter(evidence: LetterEvidence, format: ReplyFormat): Promise<Buffer> {
  const view = letterView(evidence);
  const markup = (await loadTemplate('reply/letter'))(view).replace(UNPRINTABLE, '\ufffd');
  if (format === 'docx') return (await import('./letter-docx.js')).letterDocx(letterBlocks(markup));
  if (format === 'md') return Buffer.from(letterMarkdown(letterBlocks(markup)));
  const page = await loadTemplate('reply/page');
  return Buffer.from(page({ ...view, letter: verbatim(markup), style: verbatim(templateFile('reply/page.css')) }));
}
