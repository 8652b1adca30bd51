import { parseJson } from '../../base/json-documents.js';
import type { InputFile, Screened } from '../../base/source-file.js';
import { decodeText } from '../../base/text.js';
import { screenGlossaryCsv } from './glossary-csv.js';
import { screenReplies } from './screen-replies.js';

export const GLOSSARY_FORMS = "OpenMetadata's glossary CSV export, or one reply of its API in each file";

export function holdsJson(file: InputFile): boolean {
  return /^\s*(?:\{|\[\s*[{\]])/.test(decodeText(file.bytes));
}

/** What may be stored of a glossary CSV or of saved OpenMetadata replies. Throws INPUT_UNREADABLE. */
export function screenGlossary(file: InputFile): Screened {
  return holdsJson(file) ? screenReplies(file.name, parseJson(file, GLOSSARY_FORMS)) : screenGlossaryCsv(file);
}
