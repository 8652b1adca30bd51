import type { ApiScope } from '../../format/generated/types.js';
import { searchImpact } from '../../questions/impact/impact.js';
import { type ReplyFormat, writeLetter } from '../../views/letter/letter.js';
import { scopeText } from '../../views/portal/register-view.js';
import type { Route } from '../route.js';
import { IMPACT_FILTERS, impactQuery } from './impact.js';
import { REPLY_TYPES } from './reply.js';

const coversAll = (scope: ApiScope): boolean =>
  scope.some(({ entities, from, to }) => entities.includes('*') && !from && !to);

/** The API and the portal give the same file. It says itself which series could not be read. */
export const IMPACT_LETTER_ROUTE: Omit<Route, 'path'> = {
  required: ['table'],
  optional: [...IMPACT_FILTERS, 'format', 'cover'],
  async answer({ archive, given, scope }) {
    const format = (given.maybe('format') ?? 'docx') as ReplyFormat;
    const { impactLetter } = await import('../../views/letter/impact/impact-letter.js');
    const search = await searchImpact(archive, impactQuery(given));
    const letter = await impactLetter(search, coversAll(scope) ? null : scopeText(scope));
    const body = await writeLetter(letter, format, { cover: given.maybe('cover') !== 'no' });
    return { type: REPLY_TYPES[format], body, fileName: `impact_letter.${format}` };
  },
};
