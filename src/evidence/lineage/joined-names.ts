import { addTo, remembered } from '../../base/collections.js';
import { fitsPattern } from '../../base/names.js';
import type { DeclaredAlias } from '../../format/generated/types.js';
import { type DatasetName, datasetKey } from '../trace-path.js';
import { fullName, identityOf, statedNamesOf } from './dataset-names.js';
import type { Run, RunDataset } from './runs.js';
import { spellingOf } from './spelling.js';

/** A name, and the run whose events show it. */
interface Sighting {
  name: DatasetName;
  run: Run;
}

interface Joined {
  names: DatasetName[];
  witnesses: Run[];
  declared: boolean;
}

const slashed = (text: string): string => text.replace(/(?<![:/])\/{2,}/g, '/');

/** NAMESPACE/TABLE taken apart. The namespace ends at the first slash after its `://`. */
function nameIn(text: string): DatasetName {
  const end = text.indexOf('/', text.includes('://') ? text.indexOf('://') + 3 : 0);
  return { namespace: text.slice(0, end), table: text.slice(end + 1) };
}

/** What an alias says that a name means. The text that its star stands for is carried over. */
function meaningOf(name: DatasetName, alias: DeclaredAlias): DatasetName[] {
  const [text, pattern] = [slashed(fullName(name)), slashed(alias.name)];
  if (!fitsPattern(pattern.toLowerCase(), text.toLowerCase())) return [];
  const [before = '', after = ''] = pattern.split('*');
  const starred = text.slice(before.length, text.length - after.length);
  return [nameIn(alias.means.replace('*', () => starred))];
}

/** Joins the names that are certainly one table: by symlinks, by the mapping's aliases and by a missing database. */
export class JoinedNames {
  private readonly links = new Map<string, Map<string, Sighting>>();
  /** The tables with a database, by their identity without it. */
  private readonly longer = new Map<string, Sighting[]>();
  private readonly spelledOut = new Map<string, DatasetName[]>();
  private readonly joined = new Map<string, Joined>();
  private readonly aliases: readonly DeclaredAlias[];

  constructor(runs: readonly Run[], aliases: readonly DeclaredAlias[]) {
    this.aliases = aliases;
    const spelled = new Set<string>();
    const seen = new Set<string>();
    for (const run of runs) {
      for (const dataset of [...run.inputs, ...run.outputs]) {
        const names = statedNamesOf(dataset);
        for (const name of names.slice(1)) this.link(dataset, name, run);
        for (const name of names.filter((one) => !spelled.has(datasetKey(one)))) {
          spelled.add(datasetKey(name));
          if (!seen.has(identityOf(name))) this.noteDatabase(name, run);
          seen.add(identityOf(name));
        }
      }
    }
  }

  private link(a: DatasetName, b: DatasetName, run: Run): void {
    const add = (from: DatasetName, { namespace, table }: DatasetName): void => {
      const links = remembered(this.links, identityOf(from), () => new Map<string, Sighting>());
      remembered(links, identityOf({ namespace, table }), () => ({ name: { namespace, table }, run }));
    };
    add(a, b);
    add(b, a);
  }

  private noteDatabase(name: DatasetName, run: Run): void {
    const { isPath, parts } = spellingOf(name);
    if (isPath || parts.length !== 3) return;
    addTo(this.spelledOut, name.table.toLowerCase(), { namespace: name.namespace, table: name.table });
    addTo(this.longer, identityOf({ ...name, table: parts.slice(1).join('.') }), { name, run });
  }

  private join({ namespace, table }: DatasetName): Joined {
    return remembered(this.joined, datasetKey({ namespace, table }), () => {
      const found = new Map([[identityOf({ namespace, table }), { namespace, table }]]);
      const witnesses: Run[] = [];
      let declared = false;
      for (const [identity, name] of found) {
        const linked = [...(this.links.get(identity)?.values() ?? [])];
        const longer = this.longer.get(identity) ?? [];
        // Aliases are applied once, since one whose meaning fits its own pattern would go on for ever.
        const meant: DatasetName[] = declared ? [] : this.aliases.flatMap((alias) => meaningOf(name, alias));
        declared ||= meant.length > 0;
        witnesses.push(...[...linked, ...longer.slice(0, 2)].map(({ run }) => run));
        const certain = [...linked, ...(longer.length === 1 && !declared ? longer : [])].map((one) => one.name);
        for (const other of [...certain, ...meant]) remembered(found, identityOf(other), () => other);
      }
      return { names: [...found.values()].slice(1), witnesses, declared };
    });
  }

  /** The one known table that a name in SQL spells in full, if there is only one. */
  tableSpelled(parts: readonly string[]): DatasetName | undefined {
    const [only, second] = this.spelledOut.get(parts.join('.').toLowerCase()) ?? [];
    return second ? undefined : only;
  }

  /** The dataset with the names that other evidence gives it. */
  named(dataset: RunDataset): RunDataset {
    const { names, declared } = this.join(dataset);
    return names.length > 0 ? { ...dataset, otherNames: names, aliased: declared } : dataset;
  }

  /** The runs whose events decided which names a dataset has. */
  witnessesOf(name: DatasetName): Run[] {
    return this.join(name).witnesses;
  }
}
