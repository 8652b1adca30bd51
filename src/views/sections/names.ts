import { joined } from '../../base/wording.js';
import type { FactNames } from '../../format/generated/types.js';
import { MEMBERS } from '../../format/members.js';
import { type Field, fields } from '../display.js';
import type { Section } from './section.js';

/** "Currency: US Dollar", for each key whose value has a name. */
export function keyNamesText(names: FactNames | undefined): string {
  const keys = Object.entries(names?.keys ?? {});
  return joined(
    keys.map(([key, { name, value }]) => value && `${name ?? key}: ${value}`),
    '; ',
  );
}

/** Where the fact stands in its template, in the taxonomy's words. */
const place: Section = ({ xbrl_fact: { names, keys } }) => {
  if (!names) return null;
  const keyFields = Object.entries(names.keys).flatMap(([key, { name, value }]): Field[] =>
    name || value ? [{ name: name ?? key, text: value ?? keys[key] ?? '' }] : [],
  );
  const cellFields = fields({
    Title: names.table,
    Row: joined([...names.row_path, names.row], ' › '),
    Column: joined([...names.column_path, names.column], ' › '),
    Sheet: names.sheet,
  });
  return {
    title: 'In the template',
    blocks: [{ type: 'fields', fields: [...cellFields, ...keyFields] }],
    members: [MEMBERS.taxonomy],
    brief: () => ({ blocks: [{ type: 'fields', fields: keyFields }], omits: 'the place in the template' }),
  };
};

export const NAME_SECTIONS = [place];
