import type { OpenBundle } from '../bundle/open-bundle.js';
import type { ResponseQuery, RowsResult } from '../format/generated/types.js';
import { rowsQuestion, rowsResult, withRows } from '../questions/rows/rows.js';
import { withRecomputePorts } from './recomputing.js';
import type { Settings } from './settings.js';

const SHOWN_ROWS = 100;

/** Finds source rows for the portal. Questions take turns, since each may use all the memory that DuckDB is allowed. */
export function portalRows(settings: Settings): (bundle: OpenBundle, query: ResponseQuery) => Promise<RowsResult> {
  let last: Promise<unknown> = Promise.resolve();
  return async (bundle, query) => {
    const question = await rowsQuestion(bundle, query);
    const result = last.then(() =>
      withRecomputePorts(settings, (ports) =>
        withRows(question, ports, (rows) => rowsResult(rows, { largest: SHOWN_ROWS })),
      ),
    );
    last = result.catch(() => undefined);
    return result;
  };
}
