import { lineageQuestion, sqlParserIf } from '../answer/lineage-question.js';
import { dbtProjects } from '../checks/dbt-projects.js';
import { readEventFile } from '../lineage/event-files.js';
import { hasSql } from '../lineage/events.js';
import { type Lineage, resolveLineage } from '../lineage/resolve.js';
import { NO_MAPPING, readMapping } from '../mapping/read-mapping.js';
import { filingOf } from '../model/evidence-set.js';
import type { Statements } from '../model/generated/types.js';
import { type Gap, gap } from '../model/notices.js';
import { datasetKey } from '../model/trace-path.js';
import { listed } from '../model/wording.js';
import type { Gathering } from './gathering.js';

const readsOf = ({ nodes }: Lineage) =>
  nodes.flatMap((node) => node.reads.map(({ at }) => ({ node, key: `${datasetKey(node)}\0${at}` })));

/**
 * A bundle keeps only the events that its own lineage needed. If a supplement makes a table be read at another time,
 * as a manifest does that reveals a view, the right run may not be among them. To be called before anything is added.
 */
export async function prunedEventsCheck(
  statements: Statements,
  gathering: Gathering,
): Promise<(now: Lineage) => Gap[]> {
  const events = (await gathering.sources('lineage')).flatMap((file) => readEventFile(file, new Set()).events);
  const [mapping = NO_MAPPING] = (await gathering.sources('mapping')).map(readMapping);
  const evidence = {
    statements,
    filingName: filingOf(gathering).name,
    mapping,
    projects: dbtProjects(await gathering.sources('validation')),
  };
  const before = resolveLineage(events, lineageQuestion(evidence, await sqlParserIf(events.some(hasSql))));
  const [settled, stored] = [new Set(readsOf(before).map(({ key }) => key)), new Set(events.map(({ runId }) => runId))];
  return (now) => {
    const unsure = readsOf(now).filter(
      ({ node, key }) => node.write && stored.has(node.write.run.id) && !settled.has(key),
    );
    if (unsure.length === 0) return [];
    const tables = listed([...new Set(unsure.map(({ node }) => node.table))]);
    const message = `The new evidence changes when ${tables} was read, and the earlier bundle kept only the runs that it needed. The trace may name the wrong run.`;
    return [
      gap(
        'EVENTS_PRUNED',
        'lineage',
        message,
        "Name all the pipeline's events under `lineage.events` in a supplement.",
      ),
    ];
  };
}
