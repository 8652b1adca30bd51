import type { FilingValidation, ValidationReport } from '../../format/generated/types.js';

/** Every answer repeats these, so the rest stay in the validation summary. */
const MOST_EXCEPTIONS = 20;

/** The verdict of the Arelle runs that are about this filing. No log holds a hash, so a pass cancels no failure. */
export function filingValidation(all: readonly ValidationReport[]): FilingValidation {
  const reports = all.filter(({ tool, relevance }) => tool === 'arelle' && relevance === 'applies');
  const verdicts = new Set(reports.map(({ verdict }) => verdict));
  const checks = reports.flatMap((report) => report.checks);
  const exceptions = ['errored', 'failed', 'warned'].flatMap((outcome) =>
    checks.filter((check) => check.outcome === outcome),
  );
  return {
    verdict: (['failed', 'passed', 'inconclusive'] as const).find((verdict) => verdicts.has(verdict)) ?? 'not_supplied',
    reports: reports.map(({ name, part, verdict, counts, notes, member }) => ({
      name,
      part,
      verdict,
      counts,
      notes,
      member,
    })),
    exceptions: exceptions.slice(0, MOST_EXCEPTIONS),
    more_exceptions: Math.max(0, exceptions.length - MOST_EXCEPTIONS),
  };
}
