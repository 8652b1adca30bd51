import { remembered } from '../../base/collections.js';
import type { DeclaredAlias } from '../../format/generated/types.js';
import type { LineageServer, RunTimes } from '../input-ports.js';
import { type DatasetName, datasetKey } from '../trace-path.js';
import { namesOf, withoutFacets } from './dataset-names.js';
import { JoinedNames } from './joined-names.js';
import type { RunDataset } from './runs.js';
import { areNear, type Spelling, spellingOf } from './spelling.js';

interface ListedDataset {
  name: DatasetName;
  /** Its own, and those that the mapping's aliases give it. */
  spellings: Spelling[];
}

interface KnownWriters {
  runs: RunTimes[];
  rest: AsyncIterator<RunTimes> | null;
}

const lastPart = ({ parts }: Spelling): string | undefined => parts.at(-1)?.toLowerCase();

/** The index does not say which folder a table is linked to, but a catalog usually names the folder after it. */
function mayBeOne(a: Spelling, b: Spelling): boolean {
  return a.isPath && b.isPath ? areNear(a, b) : lastPart(a) === lastPart(b) && (a.isPath || b.isPath || areNear(a, b));
}

/** What a server's index of datasets says about who wrote a table. The index knows each spelling on its own. */
export class ServerWriters {
  private readonly writers = new Map<string, KnownWriters>();
  private readonly related = new Map<string, DatasetName[]>();
  private listed: ListedDataset[] | undefined;
  private readonly server: LineageServer;
  private readonly aliases: readonly DeclaredAlias[];

  constructor(server: LineageServer, aliases: readonly DeclaredAlias[]) {
    this.server = server;
    this.aliases = aliases;
  }

  /** The server's names that are, or may be, this dataset. */
  async namesLike(dataset: RunDataset): Promise<DatasetName[]> {
    const listed = await this.list();
    return namesOf(dataset).flatMap((name) =>
      remembered(this.related, datasetKey(name), () => {
        const own = spellingOf(name);
        const near = listed.filter(({ spellings }) => spellings.some((other) => mayBeOne(own, other)));
        return [name, ...near.map((other) => other.name)];
      }),
    );
  }

  /** The write that was read at `time`, those that may have disturbed it, and the first that replaced it. */
  async around(dataset: DatasetName, time: string): Promise<RunTimes[]> {
    const wasRead = (run: RunTimes): boolean => run.completed && run.endedAt !== null && run.endedAt <= time;
    // One more than the first, since the list is in order of start and a longer run may have ended later.
    const runs = await this.until(dataset, (known) => known.filter(wasRead).length >= 2);
    const read = runs.find(wasRead);
    const since = runs.filter((run) => (run.endedAt ?? run.startedAt) >= (read?.startedAt ?? ''));
    // Likewise two of the later ones, since the first may only have overlapped the read.
    const [last] = since.filter((run) => run.completed && run.startedAt > time).slice(-2);
    return last ? since.filter((run) => run.startedAt <= last.startedAt) : since;
  }

  /** The last `most` writes that began from `from` and before `to`. */
  async between(dataset: DatasetName, from: string, to: string, most: number): Promise<RunTimes[]> {
    const inside = (runs: RunTimes[]): RunTimes[] =>
      runs.filter(({ startedAt }) => from <= startedAt && startedAt < to);
    const enough = (runs: RunTimes[]): boolean => (runs.at(-1)?.startedAt ?? to) < from || inside(runs).length >= most;
    return inside(await this.until(dataset, enough)).slice(0, most);
  }

  private async list(): Promise<ListedDataset[]> {
    const joined = new JoinedNames([], this.aliases);
    this.listed ??= (await this.server.datasetsLike('')).map((name) => ({
      name,
      spellings: namesOf(joined.named(withoutFacets(name))).map(spellingOf),
    }));
    return this.listed;
  }

  /** A dataset's writers, latest first, read from the server until there are enough. */
  private async until(dataset: DatasetName, enough: (runs: RunTimes[]) => boolean): Promise<RunTimes[]> {
    const known = remembered(this.writers, datasetKey(dataset), () => ({
      runs: [],
      rest: this.server.writers(dataset)[Symbol.asyncIterator](),
    }));
    while (known.rest && !enough(known.runs)) {
      const next = await known.rest.next();
      if (next.done) known.rest = null;
      else known.runs.push(next.value);
    }
    return known.runs;
  }
}
