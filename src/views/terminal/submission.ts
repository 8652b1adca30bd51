import { counted, grouped } from '../../base/wording.js';
import type { CheckResult, PackageResult } from '../../format/generated/types.js';
import { standingOf } from '../statuses.js';
import { noticeLines, remarkLines } from './notices.js';

export function checkLines(result: CheckResult): string[] {
  const { cells, cells_mapped, cells_traced, facts_unmapped } = result.coverage;
  // Rounded down, so that 100% means every cell.
  const share = (part: number): string => `${grouped(part)} (${cells > 0 ? Math.floor((100 * part) / cells) : 0}%)`;
  return [
    `${result.entity}  ${result.module}  ${result.reference_date}: ${result.status}`,
    `${counted(result.facts, 'fact')} in ${counted(cells, 'cell')}. Cells mapped: ${share(cells_mapped)}. Traced to their origins: ${share(cells_traced)}. Facts unmapped: ${grouped(facts_unmapped)}.`,
    ...remarkLines(result),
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
