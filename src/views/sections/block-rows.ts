import { joined } from '../../base/wording.js';
import type { Block } from './section.js';

/** A block as rows of plain texts, for the layouts that have no markup. Each of them draws a chain in its own way. */
export function blockRows(block: Exclude<Block, { type: 'chain' }>): string[][] {
  switch (block.type) {
    case 'figure':
      return [[joined([block.value, block.unit], ' ')]];
    case 'text':
      return [[joined([block.text, block.status?.text], ' ')]];
    case 'fields':
      return block.fields.map(({ name, text, status }) => [name, joined([text, status?.text], ' · ')]);
    case 'list':
      return block.items.map(({ status, name, detail, remark }) =>
        status ? [status.text, joined([name, detail, remark], ' · ')] : [name, joined([detail, remark], ' · ')],
      );
    case 'table':
      return [
        block.columns.map(({ header }) => header),
        ...block.rows.map((row) => [...row.map(({ text }) => text), ...row.flatMap(({ remark }) => remark || [])]),
      ];
  }
}
