import { bagName } from '../../archive/keys.js';
import { parseQuery, parseWhere } from '../../questions/trace/where.js';
import type { ReplyFormat } from '../../views/letter/letter.js';
import type { Route } from '../route.js';

export const REPLY_TYPES = {
  docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  html: 'text/html; charset=utf-8',
  md: 'text/markdown; charset=utf-8',
} satisfies Record<ReplyFormat, string>;

/** The API and the portal give the same file. They differ in how they show a failure. */
export const REPLY_ROUTE: Omit<Route, 'path'> = {
  required: ['bundle', 'cell'],
  optional: ['where', 'compare', 'format', 'cover'],
  repeated: ['cell', 'where'],
  async answer({ archive, given, open, choice }) {
    const format = (given.maybe('format') ?? 'docx') as ReplyFormat;
    const { bundle } = await open(given.one('bundle'));
    const named = given.all('cell').map((text) => parseQuery(text, given.all('where')));
    const chosen = choice.figures(bundle.id).map((figure) => ({ text: figure.cell, where: parseWhere(figure.where) }));
    const queries = named.length > 0 ? named : chosen;
    const compare = given.maybe('compare');
    const other = compare === undefined ? undefined : (await open(compare)).bundle;
    const { draftLetter } = await import('../../views/letter/draft.js');
    const cover = given.maybe('cover') !== 'no';
    const body = await draftLetter(bundle, queries, format, { archive, compare: other, cover });
    return { type: REPLY_TYPES[format], body, fileName: `reply_${bagName(bundle.info)}.${format}` };
  },
};
