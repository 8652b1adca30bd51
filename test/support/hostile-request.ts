import { MART, pipeline, runId } from './pipeline-events.js';
import { CET1, caseWith } from './requests.js';

export const MARKUP = `</pre></text></title></script>"'><img src=x onerror=alert(1)>{{7}}&lt;`;
export const FORMULA = '=1+1';
export const SQL = `select sum(amount) + length('${MARKUP.replaceAll("'", "''")}') as total from db.stg.loans`;
export const FILE_NAME = '=2+2<img src=x onerror=alert(1)>.csv';

const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;

/** A request with markup or a formula wherever a user's text reaches the report or the workbook. */
export function hostileRequest(): string {
  const source = { source_table: 'mart.totals', source_column: 'total' };
  const mappings = [
    { cell: CET1, ...source, label: MARKUP, term: 'cet1' },
    { cell: 'C 01.00 r0010 c0010', ...source, label: FORMULA },
    { cell: 'C 01.00 r0530 c0010', ...source, label: '@SUM(1,1)' },
  ];
  const file = `landing/${FILE_NAME}`;
  const ingest = { name: 'ingest', at: 10, reads: [file], writes: 'db.raw.loans', columns: { amount: [] } };
  const events = pipeline({ ...MART, sql: SQL }, ingest);
  return caseWith(
    'own-funds',
    {
      submission_id: 'hostile',
      reason: MARKUP,
      lineage: { run_id: runId('file'), events: ['events.jsonl'] },
      glossary: 'glossary.csv',
      adjustments: 'adjustments.csv',
      validation: [FILE_NAME],
      approvals: [{ role: FORMULA, by: MARKUP }],
    },
    {
      'mapping.yaml': JSON.stringify({ mappings }),
      'events.jsonl': events.map((event) => JSON.stringify(event)).join('\n'),
      'mart_values.csv': `table,column,cell,value\nmart.totals,total,${CET1},4249999995.123456789\n`,
      'glossary.csv': `name,description,references\ncet1,${FORMULA},CRR;javascript:alert(1)\n`,
      'adjustments.csv': `cell,amount,reason,maker,checker\n${CET1},5,${quoted(FORMULA + MARKUP)},+1+1,-1-1\n`,
      [FILE_NAME]: 'no report',
    },
  );
}
