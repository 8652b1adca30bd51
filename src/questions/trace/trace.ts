import { bundleIdentity, type RegisterEntry, seriesHolding } from '../../archive/register.js';
import type { Store } from '../../base/storage-ports.js';
import type { OpenBundle } from '../../bundle/open-bundle.js';
import { lineageCaveat } from '../../format/bundle-info.js';
import type { AuditorResponse, FiledFact, ResponseBundle, ResponseQuery } from '../../format/generated/types.js';
import { namesOf, respond } from '../../format/respond.js';
import { StoredAnswers } from '../../format/stored-answers.js';
import { findFact } from './find-fact.js';

/** Which bundle an answer comes from and, given its archive, whether it has been superseded. */
export async function describeBundle(bundle: OpenBundle, archive?: Store): Promise<ResponseBundle> {
  return describeIn(bundle, await seriesHolding(bundle, archive));
}

/** The same for a series that has been listed. */
export function describeIn({ id, info, location }: OpenBundle, entries: readonly RegisterEntry[]): ResponseBundle {
  const own = entries.find((entry) => entry.id === id);
  return {
    ...bundleIdentity({ id, location, info, kind: own?.kind }),
    current: own?.current ?? null,
    lineage_caveat: lineageCaveat(info),
    later_versions: own ? entries.map((entry) => entry.info.version).filter((version) => version > info.version) : null,
  };
}

/** Answers for one fact from the bundle alone. Every member that it reads is checked against the seal. */
export async function traceCell(bundle: OpenBundle, query: ResponseQuery, archive?: Store): Promise<AuditorResponse> {
  const answers = new StoredAnswers(bundle);
  const { answer, gaps, findings } = await respond(answers, await findFact(answers, query), query);
  return { query, bundle: await describeBundle(bundle, archive), answer, gaps, findings };
}

/** Each fact as filed, duplicates too, in the order of its cell. */
export async function* filedFacts(bundle: OpenBundle): AsyncIterable<FiledFact> {
  const answers = new StoredAnswers(bundle);
  for await (const fact of answers.facts()) {
    const { kind, keys, value, line } = fact;
    const { cell, cells, datapoint, concept, dimensions, unit, decimals, file, label } = kind;
    if (cells.length > 1 && cells[0] !== cell) continue;
    const names = await namesOf(answers, fact);
    yield {
      value,
      cells,
      keys,
      datapoint,
      concept,
      dimensions,
      unit,
      decimals,
      location: { file, line },
      label,
      names,
    };
  }
}
