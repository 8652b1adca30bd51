import { posix } from 'node:path';
import { isPortableName } from '../../bundle/layout.js';
import type { CollectedFile, SourceRole } from '../../format/generated/types.js';

const LONGEST_NAME = 100;

/** `Metodika.pdf` for `Методика.pdf`, since a member's name is ASCII. */
export async function inLatinLetters(name: string): Promise<string> {
  if (/^[ -~]*$/.test(name)) return name;
  const { default: anyAscii } = await import('any-ascii');
  return anyAscii(name.normalize('NFC'));
}

/** A name that every file system and `sha256sum` take as it is. */
function portable(name: string, extension?: string): string {
  const { name: stem, ext } = posix.parse(name.replace(/[^\w./-]+/g, '_'));
  const safe = stem.slice(0, LONGEST_NAME).replace(/^[.-]+|\.+$/g, '') || 'file';
  const ending = extension ? `.${extension}` : ext.slice(0, 12).replace(/\.$/, '');
  // All that can still be wrong is a name that Windows keeps for a device.
  return isPortableName(safe) ? `${safe}${ending}` : `_${safe}${ending}`;
}

/** The member for a further file, which differs from those of `files` even where case is ignored. */
export function freeMember(
  files: readonly CollectedFile[],
  role: SourceRole,
  name: string,
  extension?: string,
): string {
  const folder = role === 'filing' ? 'data/filing' : `data/sources/${role.replace('_', '-')}`;
  return freeMemberIn(folder, files, name, extension);
}

/** The same in any folder. */
export function freeMemberIn(
  folder: string,
  files: readonly { member: string }[],
  name: string,
  extension?: string,
): string {
  const taken = new Set(files.map(({ member }) => member.toLowerCase()));
  for (let copy = 1; ; copy++) {
    const member = `${folder}/${copy > 1 ? `${copy}-` : ''}${portable(name, extension)}`;
    if (!taken.has(member.toLowerCase())) return member;
  }
}
