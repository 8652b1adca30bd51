import { EvidenceError } from '../../base/errors.js';
import { isDate } from '../../base/time.js';
import { listed } from '../../base/wording.js';
import type { Series } from '../../format/bundle-info.js';
import { type Finding, finding } from '../../format/notices.js';
import type { Filing, FilingContent } from './filing.js';

const EBA_NAME = /^([A-Z0-9]{20}(?:\.[A-Z]+)?)_[A-Z]{2}_[A-Z0-9]+_[A-Z0-9]+_(\d{4}-\d\d-\d\d)_\d{17}\./;

/** The series that the filing's content names. The request decides only what the content leaves open. */
export function identify(filing: Filing, content: FilingContent, stated: Partial<Series>): Series {
  const module = filing.entryPoint?.replace(/^.*[/\\]/, '').replace(/\.(xsd|json)$/i, '');
  const open: { key: string; problem: string }[] = [];
  const settle = (key: string, found: string[], given: string | undefined): string => {
    const label = key.replace('_', ' ');
    if (given !== undefined && found.length > 0 && !found.includes(given))
      throw new EvidenceError(
        'REQUEST_INVALID',
        `The request gives the ${label} ${given}, but ${filing.name} says ${listed(found)}. Remove "${key}" from the request, or name the right filing.`,
      );
    if (given === undefined && found.length !== 1)
      open.push({ key, problem: found.length === 0 ? `no ${label}` : `more than one ${label} (${listed(found)})` });
    return given ?? found[0] ?? '';
  };
  const series = {
    entity: settle('entity', content.entities, stated.entity),
    module: settle('module', module ? [module] : [], stated.module),
    referenceDate: settle('reference_date', content.dates, stated.referenceDate),
  };
  if (open.length > 0)
    throw new EvidenceError(
      'FILING_UNIDENTIFIED',
      `${filing.name} names ${open.map(({ problem }) => problem).join(' and ')}. Add ${open.map(({ key }) => `"${key}"`).join(' and ')} to the request.`,
    );
  if (!isDate(series.referenceDate))
    throw new EvidenceError(
      'FILING_UNIDENTIFIED',
      `${filing.name} gives "${series.referenceDate}" as its reference date. It must be a date such as 2026-03-31.`,
    );
  return series;
}

/** Where the request had to choose between the filing's entities or dates. */
export function seriesFindings(name: string, { entities, dates }: FilingContent, series: Series): Finding[] {
  const others = [...entities, ...dates].filter((value) => value !== series.entity && value !== series.referenceDate);
  if (others.length === 0) return [];
  return [
    finding(
      'FILING_MIXES_SERIES',
      name,
      `Besides ${series.entity} at ${series.referenceDate}, the filing has facts about ${listed(others)}. They carry the key entity or period.`,
      'File one entity and one reference date at a time.',
    ),
  ];
}

/** Where the file's name follows the EBA's pattern and contradicts its content. */
export function nameFindings(name: string, series: Series): Finding[] {
  const [, entity, date] = EBA_NAME.exec(name) ?? [];
  if (!entity || (entity === series.entity && date === series.referenceDate)) return [];
  return [
    finding(
      'FILING_NAME_DIFFERS',
      name,
      `The file's name says ${entity} at ${date}; its content says ${series.entity} at ${series.referenceDate}. The content was used.`,
      'Check that this is the file that was sent, and that its content is for the intended entity and date.',
    ),
  ];
}
