import { joined, present } from '../../base/wording.js';
import type { AuditorResponse, ResponseBundle } from '../../format/generated/types.js';
import { moduleText } from '../../format/module-names.js';
import { blockRows } from '../sections/block-rows.js';
import type { Block } from '../sections/section.js';
import { answerHeading, answerParts, type WordedPart } from '../sections/sections.js';
import { standingOf } from '../statuses.js';
import { columnLines, titled } from './layout.js';
import { treeLines } from './lineage-tree.js';
import { remarkLines } from './notices.js';

function versionLines(bundle: ResponseBundle): string[] {
  const { current, kind, later_versions: later } = bundle;
  const standing = joined([
    kind,
    current === null && 'give the --archive that holds it to learn of later versions',
    current === true && 'current',
    current === false && standingOf(current, kind).toUpperCase(),
    later?.length ? `later: ${later.join(', ')}` : null,
  ]);
  return [
    `${bundle.entity}  ${moduleText(bundle.module)}  ${bundle.reference_date}`,
    `Answered from version ${bundle.version} (${standing}), bundle ${bundle.bundle_id.slice(0, 16)}`,
    ...present(bundle.lineage_caveat),
  ];
}

const blockLines = (block: Block): string[] =>
  block.type === 'chain' ? treeLines(block.chain) : columnLines(blockRows(block));

export function partLines({ title, status, blocks }: WordedPart): string[] {
  return titled(joined([title, status?.text], ': '), blocks.flatMap(blockLines));
}

export function headLines({ bundle, answer }: AuditorResponse): string[] {
  const { name, label } = answerHeading(answer);
  return [...versionLines(bundle), '', joined([name, label], '  ')];
}

/** The whole answer. */
export function responseLines(response: AuditorResponse): string[] {
  return [...headLines(response), ...answerParts(response.answer).flatMap(partLines), ...remarkLines(response)];
}
