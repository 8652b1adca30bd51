import { readFile } from 'node:fs/promises';
import { packageFile } from '../base/package-files.js';

// JSON leaves these as they are, while YAML or an editor may take them for a line's end or refuse them.
const UNSAFE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** Any text as one YAML scalar on one line, which is therefore safe in a comment too. */
export function quoted(text: string): string {
  return JSON.stringify(text).replace(UNSAFE, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Any text on one line, for a comment. */
export function commentText(text: string): string {
  return text.replace(UNSAFE, ' ').replace(/\s+/g, ' ');
}

/** A file of `templates/init`, with each `{{name}}` line replaced by that name's lines. */
export async function fillTemplate(name: string, parts: Record<string, readonly string[]> = {}): Promise<string> {
  const lines = (await readFile(packageFile(`templates/init/${name}.template`), 'utf8')).split(/\r?\n/);
  return lines.flatMap((line) => parts[/^\{\{(\w+)\}\}$/.exec(line)?.[1] ?? ''] ?? line).join('\n');
}
