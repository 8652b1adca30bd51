import type { ClassifiedColumn, PersonalData, SecurityControls, TableControls } from '../model/generated/types.js';
import { listed } from '../model/wording.js';

const PERSONAL_DATA = [
  ['on_path', 'Tagged as personal data and on the path'],
  ['possibly_on_path', 'Possibly personal data on the path'],
  ['not_carried', 'Tagged as personal data in a table on the path, but not carried'],
  ['unclassified', 'Not classified, so it is unknown whether they hold personal data'],
] as const;
const COVERAGE = [
  ['specific', 'A specific access policy is defined for'],
  ['catch_all', 'Only a catch-all policy is defined for'],
  ['none', 'The supplied policies define nothing for'],
  ['unknown', 'It is unknown which policies are defined for'],
  ['not_a_table', 'Table policies say nothing about'],
] as const;

export function controlsSummary(controls: Omit<SecurityControls, 'summary'>): string[] {
  const partial = controls.path_complete ? [] : ['The trace is incomplete, so more data may lie on the path.'];
  return [...aboutPersonalData(controls.personal_data), ...aboutPolicies(controls.tables), ...partial];
}

function aboutPersonalData(data: PersonalData): string[] {
  if (data.status === 'not_supplied')
    return ['No catalog entries were supplied, so nothing is known about personal data.'];
  if (data.status === 'none_tagged') return ['Every column on the path is classified, and none as personal data.'];
  const name = ({ table, column }: ClassifiedColumn) => (column === null ? table : `${table}.${column}`);
  return PERSONAL_DATA.flatMap(([group, words]) => sentence(`${words}:`, data[group].map(name)));
}

function aboutPolicies(tables: TableControls[]): string[] {
  if (tables.some(({ access }) => access.coverage === 'not_supplied')) return ['No access policies were supplied.'];
  const where = (test: (access: TableControls['access']) => boolean) =>
    tables.filter(({ access }) => test(access)).map(({ table }) => table);
  const limited = where(
    (access) => access.not_evaluated.length > 0 || access.policies.some((policy) => policy.not_evaluated.length > 0),
  );
  const assumed = where((access) => access.trino_table?.matched_by === 'name');
  return [
    ...COVERAGE.flatMap(([coverage, words]) =>
      sentence(
        words,
        where((access) => access.coverage === coverage),
      ),
    ),
    ...sentence('Some policies, or limits on them, were not evaluated for', limited),
    ...sentence('The Trino catalog is assumed to be named like the database of', assumed),
  ];
}

function sentence(words: string, names: string[]): string[] {
  return names.length > 0 ? [`${words} ${listed(names)}.`] : [];
}
