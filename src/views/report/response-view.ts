import { counted, joined } from '../../base/wording.js';
import type { SealedResponse } from '../../format/generated/types.js';
import type { Remarks } from '../../format/notices.js';
import { shortened } from '../display.js';
import type { Block } from '../sections/section.js';
import { answerHeading, answerParts, type WordedPart } from '../sections/sections.js';
import { lineageView } from './lineage-view.js';
import { noticesView } from './notices-view.js';

const MOST_ITEMS = 100;

/** For `partials/section`. A template cannot compare texts, so the block stands under the name of its type. */
function blockView(block: Block) {
  switch (block.type) {
    case 'figure':
      return { figure: { ...block, value: shortened(block.value, 2000) } };
    case 'text':
      return { sentence: { ...block, text: shortened(block.text, 5000) } };
    case 'fields':
      return { fields: block.fields };
    case 'list': {
      const items = block.items.slice(0, MOST_ITEMS).map((item) => ({ ...item, detail: shortened(item.detail, 1000) }));
      const more = block.items.length - items.length;
      return { list: { items, more: more > 0 && `Not shown here: ${counted(more, 'more result')}.` } };
    }
    case 'table': {
      const rows = block.rows.map((row) => row.map((cell, at) => ({ ...cell, amount: block.columns[at]?.amount })));
      return { table: { columns: block.columns, rows } };
    }
    case 'chain':
      return { chain: lineageView(block.chain) };
  }
}

/** Lays the parts of an answer out on a page, for `partials/sections`. */
export function sectionsView(parts: readonly WordedPart[], remarks: Remarks) {
  const notices = noticesView(remarks);
  const views = parts.map((part) => ({ ...part, views: part.blocks.map(blockView), cite: joined(part.members) }));
  return {
    cards: views.filter(({ width }) => width === 'card'),
    notices,
    full: views.filter(({ width }) => width === 'full'),
    columns: views.filter(({ width }) => !width),
  };
}

/** For `partials/response`, which shows one fact with all its evidence under an `h2`. */
export function responseView(response: SealedResponse) {
  return { ...answerHeading(response.answer), ...sectionsView(answerParts(response.answer), response) };
}
