import { distinct, remembered } from '../../base/collections.js';
import { EvidenceError } from '../../base/errors.js';
import { MANIFEST } from '../../bundle/layout.js';
import { parseManifest } from '../../bundle/manifest.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';

/** Marks that a template prints as `<sup>{{cite}}</sup>`. There are none for evidence that was not supplied. */
export type Cite = (...members: (string | null | undefined)[]) => string;

/** A bundle that a letter cites. */
export interface CitedBundle {
  id: string;
  /** For the annex, such as "our report as at 31 March 2026, version 2". */
  name: string;
  /** The SHA-256 of each member, from the sealed manifest. */
  digests: ReadonlyMap<string, string>;
}

interface CitedFile {
  bundle: CitedBundle;
  member: string;
  sha256: string;
}

export async function citedBundle(bundle: OpenBundle, name: string): Promise<CitedBundle> {
  return { id: bundle.id, name, digests: parseManifest(MANIFEST, (await bundle.read(MANIFEST)).toString()) };
}

/** The files that one letter cites, in one bundle or in several. */
export class Citations {
  private readonly files: CitedFile[] = [];

  from(bundle: CitedBundle): Cite {
    return (...members) => distinct(members.map((member) => member && `${this.placeOf(bundle, member)};`)).join('');
  }

  /** Numbers the marks in the order in which the texts show them, and lists the files that they cite. */
  numbered(texts: readonly string[]) {
    const numbers = new Map<number, number>();
    const marksOf = (places: string): string =>
      distinct(places.match(/\d+/g) ?? [])
        .map((place) => remembered(numbers, Number(place), () => numbers.size + 1))
        .sort((a, b) => a - b)
        .map((number) => `[${number}]`)
        .join('');
    const marked = texts.map((text) =>
      text.replace(/<sup>([\d;]*)<\/sup>/g, (_, places: string) => places && `<sup>${marksOf(places)}</sup>`),
    );
    const files = [...numbers].flatMap(([place, number]) => {
      const file = this.files[place];
      return file ? { ...file, mark: `[${number}]` } : [];
    });
    return { texts: marked, files };
  }

  private placeOf(bundle: CitedBundle, member: string): number {
    const sha256 = bundle.digests.get(member);
    if (!sha256)
      throw new EvidenceError('BUNDLE_UNREADABLE', `An answer cites ${member}, which the bundle lacks. Run verify.`);
    const known = this.files.findIndex((file) => file.bundle.id === bundle.id && file.member === member);
    return known >= 0 ? known : this.files.push({ bundle, member, sha256 }) - 1;
  }
}
