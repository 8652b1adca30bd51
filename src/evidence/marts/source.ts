import type { InputFile, Screened, SourceFile } from '../../base/source-file.js';
import { screenOwnTable, storedAmount } from '../narrow-table.js';
import type { RequestPaths } from '../request-paths.js';
import type { EvidenceSource, ReadContext, ScreenContext } from '../source.js';
import { ExportedMart } from './mart-export.js';
import { MART_VALUES_LAYOUT, readMartValues } from './mart-values.js';
import { screenExport } from './screen-export.js';

const PATHS: RequestPaths = {
  of: ({ mart_values: named = [] }) => (typeof named === 'string' ? [named] : named.map(({ file }) => file)),
  replaced(request, moved) {
    const { mart_values: named = [] } = request;
    if (typeof named === 'string') return { ...request, mart_values: moved.flat().join() };
    return { ...request, mart_values: named.map(({ table }, at) => ({ table, file: moved[at]?.join() ?? '' })) };
  },
};

async function screenMartValues(file: InputFile, context: ScreenContext): Promise<Screened> {
  if (file.table !== undefined) return screenExport(file, file.table, await context.preview());
  return screenOwnTable(file, context, {
    layout: MART_VALUES_LAYOUT,
    storedCell: (row, column) => (column === 'value' ? storedAmount(row, column) : (row.text(column) ?? '')),
    read: readMartValues,
  });
}

function storedMartValues(files: SourceFile[], { series }: ReadContext) {
  const lists = files.filter(({ table }) => table === undefined).map((file) => readMartValues(file, series));
  return {
    values: lists.flatMap(({ values }) => values),
    findings: lists.flatMap(({ findings }) => findings),
    exports: files.flatMap((file) => (file.table === undefined ? [] : new ExportedMart(file, file.table, series))),
  };
}

export const MART_VALUES = {
  files: 'one',
  paths: PATHS,
  exports: ({ mart_values: named }) => (Array.isArray(named) ? named : []),
  screen: screenMartValues,
  read: storedMartValues,
  listing: {
    position: 3,
    absent: {
      message: 'No mart values were supplied, so no fact is reconciled.',
      remedy: 'Name them under `mart_values`.',
    },
    principles: { 7: 'Filed values reconciled with the marts' },
  },
} satisfies EvidenceSource;
