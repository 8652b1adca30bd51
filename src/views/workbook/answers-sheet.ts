import { joined } from '../../base/wording.js';
import { blockRows } from '../sections/block-rows.js';
import type { WordedPart } from '../sections/sections.js';
import { CappedSheet, WIDE, WRAPPED } from '../sheets.js';

/** Every section of an answer, a line to a row. The steps of a chain have the sheet Lineage. */
export function answersSheet() {
  const sheet = new CappedSheet<{ martColumn: string | null; part: WordedPart; texts: string[] }>('Answers', {
    'Mart column': [({ martColumn }) => martColumn ?? 'not mapped', WIDE],
    Section: [({ part }) => part.title, { width: 32 }],
    Status: ({ part }) => part.status?.text,
    Text: [({ texts }) => joined(texts, ' | '), WRAPPED],
    Evidence: [({ part }) => joined(part.members), WIDE],
  });

  function addParts(martColumn: string | null, parts: readonly WordedPart[]): void {
    for (const part of parts) {
      const rows = part.blocks.flatMap((block) =>
        block.type === 'chain' ? [['See the sheet Lineage.']] : blockRows(block),
      );
      for (const texts of rows) sheet.add({ martColumn, part, texts });
    }
  }
  return { sheet, addParts };
}
