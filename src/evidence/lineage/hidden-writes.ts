import { addTo, distinct, remembered } from '../../base/collections.js';
import { mayBeSameTable } from '../../base/names.js';
import { identitiesOf, identityOf, namesOf, sameDataset, tableNamesOf } from './dataset-names.js';
import type { History, Write } from './history.js';
import { namesWrittenBy } from './run-sql.js';
import { queryOf, type Run, type RunDataset } from './runs.js';
import { areNear, type Spelling, spellingOf } from './spelling.js';
import type { SqlParser } from './sql/statement.js';

const MAY_WRITE = /\b(insert|update|merge|delete|truncate|create|drop|alter|copy|into|rename|load)\b/i;

interface WrittenName {
  identity: string;
  spelling: Spelling;
  writes: Write[];
}

/** A table's near names end in the same part. Paths are compared one by one. */
const stemOf = ({ isPath, parts }: Spelling): string => (isPath ? '/' : (parts.at(-1) ?? '').toLowerCase());

/** Finds the runs that may have written a table without listing it under one of its names. */
export class HiddenWrites {
  private readonly written = new Map<string, Map<string, WrittenName>>();
  /** The runs with SQL that may write, by each word of it. */
  private readonly words = new Map<string, Run[][]>();
  private readonly near = new Map<string, Write[]>();
  private readonly history: History;
  private readonly parseSql: SqlParser;

  constructor(history: History, parseSql: SqlParser) {
    this.history = history;
    this.parseSql = parseSql;
    const byQuery = new Map<string, Run[]>();
    for (const run of history.runs) {
      const query = queryOf(run);
      if (query) addTo(byQuery, query, run);
      for (const output of run.outputs) this.add({ run, output });
    }
    for (const [query, runs] of byQuery) {
      if (!MAY_WRITE.test(query)) continue;
      for (const word of distinct(query.toLowerCase().match(/[\p{L}\d_$]+/gu) ?? [])) addTo(this.words, word, runs);
    }
  }

  private add(write: Write): void {
    for (const name of namesOf(write.output)) {
      const [identity, spelling] = [identityOf(name), spellingOf(name)];
      const ofStem = remembered(this.written, stemOf(spelling), () => new Map<string, WrittenName>());
      const key = [identity, ...spelling.partitions].join('/');
      remembered(ofStem, key, () => ({ identity, spelling, writes: [] })).writes.push(write);
    }
  }

  /** The writes to other names that may be the same table. */
  nearWrites(dataset: RunDataset): Write[] {
    const own = identitiesOf(dataset);
    return remembered(this.near, [dataset.table, ...own].join('\n'), () => {
      const near = namesOf(dataset)
        .map(spellingOf)
        .flatMap((spelling) =>
          [...(this.written.get(stemOf(spelling))?.values() ?? [])].filter(
            (other) => !own.includes(other.identity) && areNear(spelling, other.spelling),
          ),
        );
      // A run that lists both names, as a copy from one to the other does, tells them apart.
      const listsBoth = ({ run }: Write): boolean =>
        [...run.inputs, ...run.outputs].some((listed) => sameDataset(listed, dataset));
      return distinct(near.flatMap(({ writes }) => writes)).filter((write) => !listsBoth(write));
    });
  }

  /** The runs whose SQL names the table. */
  mentioning(dataset: RunDataset): Run[] {
    const words = namesOf(dataset).map((name) => stemOf(spellingOf(name)).match(/[\p{L}\d_$]+/u)?.[0] ?? '');
    return distinct(distinct(words).flatMap((word) => this.words.get(word)?.flat() ?? []));
  }

  /** Whether a run's SQL writes the table, though neither it nor a run around it lists such an output. */
  writesUnlisted(run: Run, dataset: RunDataset): boolean {
    const fits = (name: string, one: RunDataset): boolean => tableNamesOf(one).some((own) => mayBeSameTable(own, name));
    const around = this.history.writesOf(dataset).some((write) => this.history.isAncestor(write.run, run));
    if (around || run.outputs.some((output) => sameDataset(output, dataset))) return false;
    return namesWrittenBy(run, this.parseSql, dataset).some(
      (name) => fits(name, dataset) && !run.outputs.some((output) => fits(name, output)),
    );
  }
}
