import { addTo, distinct, remembered } from '../../base/collections.js';
import { fitsPattern, mayBeSameTable } from '../../base/names.js';
import { identitiesOf, identityOf, namesOf, sameDataset, tableNamesOf } from './dataset-names.js';
import type { History, Write } from './history.js';
import { fillsNothingIn, namesWrittenBy } from './run-sql.js';
import { queryOf, type Run, type RunDataset } from './runs.js';
import { areNear, looseParts, type Spelling, spellingOf } from './spelling.js';
import type { SqlParser } from './sql/statement.js';
import { MAY_WRITE } from './sql-words.js';

interface WrittenName {
  identity: string;
  spelling: Spelling;
  writes: Write[];
}

const WORD = /[\p{L}\d_$]+/gu;

/** A table's near names end in the same part. Paths are compared one by one. */
function stemsOf(spelling: Spelling): string[] {
  return [...(spelling.isPath ? ['/'] : []), ...looseParts(spelling).slice(-1)];
}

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
      for (const word of distinct(query.toLowerCase().match(WORD) ?? [])) addTo(this.words, word, runs);
    }
  }

  private add(write: Write): void {
    for (const name of namesOf(write.output)) {
      const [identity, spelling] = [identityOf(name), spellingOf(name)];
      const key = [identity, ...spelling.partitions].join('/');
      for (const stem of stemsOf(spelling)) {
        const ofStem = remembered(this.written, stem, () => new Map<string, WrittenName>());
        remembered(ofStem, key, () => ({ identity, spelling, writes: [] })).writes.push(write);
      }
    }
  }

  private writtenLike(stem: string): WrittenName[] {
    const stems = stem.includes('*') ? [...this.written.keys()].filter((one) => fitsPattern(stem, one)) : [stem];
    return stems.flatMap((one) => [...(this.written.get(one)?.values() ?? [])]);
  }

  /** The writes to other names that may be the same table. */
  nearWrites(dataset: RunDataset): Write[] {
    const own = identitiesOf(dataset);
    return remembered(this.near, [dataset.table, ...own].join('\n'), () => {
      const near = namesOf(dataset)
        .map(spellingOf)
        .flatMap((spelling) =>
          stemsOf(spelling)
            .flatMap((stem) => this.writtenLike(stem))
            .filter((other) => !own.includes(other.identity) && areNear(spelling, other.spelling)),
        );
      // A run that lists both names, as a copy from one to the other does, tells them apart.
      const listsBoth = ({ run }: Write): boolean =>
        [...run.inputs, ...run.outputs].some((listed) => sameDataset(listed, dataset));
      return distinct(near.flatMap(({ writes }) => writes)).filter((write) => !listsBoth(write));
    });
  }

  /** The runs whose SQL may write, and holds the table's name. */
  mentioning(dataset: RunDataset): Run[] {
    const words = namesOf(dataset).flatMap((name) => looseParts(spellingOf(name)).at(-1)?.match(WORD)?.[0] ?? []);
    return distinct(distinct(words).flatMap((word) => this.words.get(word)?.flat() ?? []));
  }

  onlyRemoves(run: Run, dataset: RunDataset): boolean {
    return fillsNothingIn(run, this.parseSql, dataset);
  }

  /** Whether a run's SQL writes the table, though neither it nor a run around it lists such an output. */
  writesUnlisted(run: Run, dataset: RunDataset): boolean {
    const fits = (name: string, one: RunDataset): boolean => tableNamesOf(one).some((own) => mayBeSameTable(own, name));
    const { history } = this;
    const standsForIt = (write: Write): boolean =>
      history.isAncestor(write.run, run) && history.doersOf(write).length === 0;
    const around = run.parents.length > 0 && history.writesOf(dataset).some(standsForIt);
    if (around || run.outputs.some((output) => sameDataset(output, dataset))) return false;
    return namesWrittenBy(run, this.parseSql, dataset).some(
      (name) => fits(name, dataset) && !run.outputs.some((output) => fits(name, output)),
    );
  }
}
