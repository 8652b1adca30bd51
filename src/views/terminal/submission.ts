import { counted, grouped, wordsFor } from '../../base/wording.js';
import type { CheckResult, PackageResult, SensitiveContent } from '../../format/generated/types.js';
import { moduleText } from '../../format/module-names.js';
import { standingOf } from '../statuses.js';
import { noticeLines, remarkLines } from './notices.js';

const MOST_PLACES = 10;
const LOOKS_LIKE = { iban: 'IBAN', email: 'e-mail address', key: 'key' };
const REASONS = { not_text: 'not text', too_large: 'too large to unpack', unreadable: 'a ZIP that cannot be read' };

const fileOf = ({ member, entry }: { member: string; entry: string | null }): string =>
  entry === null ? member : `${member} (${entry})`;

function sensitiveLines({ counts, places, not_searched }: SensitiveContent): string[] {
  const found = counts.flatMap(({ member, looks_like, count }) => {
    const own = places.filter((place) => place.member === member && place.looks_like === looks_like);
    const name = wordsFor(LOOKS_LIKE, looks_like);
    const lines = own.slice(0, MOST_PLACES).map((one) => `  ${fileOf(one)}, line ${one.line}: ${name} ${one.masked}`);
    const more = `  ${member}: ${grouped(count - lines.length)} more of this kind; --json lists up to 1,000.`;
    return count > lines.length ? [...lines, more] : lines;
  });
  const unsearched = not_searched.map((file) => `  ${fileOf(file)}: ${wordsFor(REASONS, file.reason)}`);
  return [
    ...(found.length > 0 ? ['', 'Looks personal or secret, and cannot be erased once sealed', ...found] : []),
    ...(unsearched.length > 0 ? ['', 'Not searched for personal data or secrets', ...unsearched] : []),
  ];
}

function exportLines({ exports_needed: needed = [] }: CheckResult): string[] {
  const lines = needed.map(
    ({ table, columns }) => `  ${table}: ${columns ? columns.join(', ') || 'any one column' : 'all columns'}`,
  );
  return lines.length > 0
    ? ['', 'To recompute the cells, export these with their keys, and name them under `source_data`', ...lines]
    : [];
}

export function checkLines(result: CheckResult): string[] {
  const { cells, cells_mapped, cells_traced, facts_unmapped, facts_reproduced: reproduced } = result.coverage;
  // Rounded down, so that 100% means every cell.
  const share = (part: number): string => `${grouped(part)} (${cells > 0 ? Math.floor((100 * part) / cells) : 0}%)`;
  return [
    `${result.entity}  ${moduleText(result.module)}  ${result.reference_date}: ${result.status}`,
    `${counted(result.facts, 'fact')} in ${counted(cells, 'cell')}. Cells mapped: ${share(cells_mapped)}. Traced to their origins: ${share(cells_traced)}. Facts unmapped: ${grouped(facts_unmapped)}.`,
    ...(reproduced === undefined
      ? []
      : [`Facts reproduced from the source data: ${grouped(reproduced)} of ${grouped(result.facts)}.`]),
    ...remarkLines(result),
    ...exportLines(result),
    ...(result.sensitive_content ? sensitiveLines(result.sensitive_content) : []),
  ];
}

export function packageLines(result: PackageResult): string[] {
  const action = result.created ? 'Sealed as' : 'Already archived as';
  return [
    ...checkLines(result),
    '',
    `${action} version ${result.version} (${result.kind}, ${standingOf(result.current, result.kind)}), bundle ${result.bundle_id}`,
    result.location,
    ...noticeLines('Warnings', result.warnings),
  ];
}

export function strictExit(result: CheckResult, strict: boolean | undefined): number {
  return strict && result.gaps.length + result.findings.length > 0 ? 1 : 0;
}
