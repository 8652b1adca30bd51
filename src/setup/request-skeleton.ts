import { isAbsolute, relative, resolve, sep } from 'node:path';
import type { Series } from '../format/bundle-info.js';
import { fillTemplate, quoted } from './yaml-text.js';

interface RequestFacts {
  series: Series;
  /** What the filing itself leaves open. */
  stated: Partial<Series>;
  filing: string;
  taxonomy: readonly string[];
}

const LONGEST_MODULE = 100;

/** A path as typed in the working folder, as the request in `folder` must give it. */
function pathFrom(folder: string, typed: string): string {
  if (typed.startsWith('s3://')) return typed;
  const path = relative(folder, resolve(typed));
  // A file elsewhere that was named in full is still found when the request moves.
  const kept = isAbsolute(typed) && path.startsWith(`..${sep}`) ? resolve(typed) : path;
  return kept.replaceAll(sep, '/') || '.';
}

export function requestSkeleton({ series, stated, filing, taxonomy }: RequestFacts, folder: string): Promise<string> {
  const path = (typed: string): string => quoted(pathFrom(folder, typed));
  const id = `${series.referenceDate}-${series.module.replace(/\W+/g, '_').slice(0, LONGEST_MODULE)}-1`;
  const given = Object.entries({ entity: stated.entity, module: stated.module, reference_date: stated.referenceDate });
  return fillTemplate('request.yaml', {
    submission_id: [`submission_id: ${id}`],
    filing: [`filing: ${path(filing)}`, ...given.flatMap(([key, value]) => (value ? `${key}: ${quoted(value)}` : []))],
    taxonomy: [taxonomy.length > 0 ? `taxonomy: [${taxonomy.map(path).join(', ')}]` : '#taxonomy: [taxonomy.zip]'],
  });
}
