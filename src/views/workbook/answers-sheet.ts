import { joined } from '../../base/wording.js';
import type { ColumnPage } from '../report/excerpt.js';
import { blockRows } from '../sections/block-rows.js';
import { answerParts, columnParts, type WordedPart } from '../sections/sections.js';
import { CappedSheet, WIDE, WRAPPED } from '../sheets.js';

/** Every section of the report's pages, a line to a row. The steps of a chain have the sheet Lineage. */
export function answersSheet(pages: readonly ColumnPage[]) {
  const sheet = new CappedSheet<{ page: ColumnPage; part: WordedPart; texts: string[] }>('Answers', {
    'Mart column': [({ page }) => page.martColumn ?? 'not mapped', WIDE],
    Section: [({ part }) => part.title, { width: 32 }],
    Status: ({ part }) => part.status?.text,
    Text: [({ texts }) => joined(texts, ' | '), WRAPPED],
    Evidence: [({ part }) => joined(part.members), WIDE],
  });
  for (const page of pages) {
    for (const part of page.response ? answerParts(page.response.answer) : columnParts(page.evidence)) {
      const rows = part.blocks.flatMap((block) =>
        block.type === 'chain' ? [['See the sheet Lineage.']] : blockRows(block),
      );
      for (const texts of rows) sheet.add({ page, part, texts });
    }
  }
  return sheet;
}
