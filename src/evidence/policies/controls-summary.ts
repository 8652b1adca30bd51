import { counted, grouped, listed } from '../../base/wording.js';
import type {
  BundleContent,
  ClassifiedColumn,
  PersonalData,
  SecurityControls,
  TableControls,
} from '../../format/generated/types.js';

const PERSONAL_DATA = [
  ['on_path', 'Tagged as personal data and on the path'],
  ['possibly_on_path', 'Possibly personal data on the path'],
  ['not_carried', 'Tagged as personal data in a table on the path, but not carried'],
  ['unclassified', 'Not classified, so it is unknown whether they hold personal data'],
] as const;
const FINDS = [
  ['iban', 'IBANs'],
  ['email', 'e-mail addresses'],
  ['key', 'keys or passwords'],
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
  const own = controls.in_bundle ? aboutBundle(controls.in_bundle) : [];
  return [...aboutPersonalData(controls.personal_data), ...aboutPolicies(controls.tables), ...partial, ...own];
}

function aboutBundle({ counts, not_searched }: BundleContent): string[] {
  const found = FINDS.flatMap(([kind, words]) => {
    const own = counts.filter(({ looks_like }) => looks_like === kind);
    const places = own.map(({ member, count }) => `${member} (${grouped(count)})`);
    return sentence(`This bundle itself holds what looks like ${words} in`, places);
  });
  const none = "No IBAN, e-mail address or key was found in the text of this bundle's own sources.";
  return [
    ...(found.length > 0 ? found : [none]),
    'Names and other personal data were not searched for.',
    ...sentence(`${counted(not_searched.length, 'file')} could not be searched in full:`, not_searched),
  ];
}

function aboutPersonalData(data: PersonalData): string[] {
  if (data.status === 'not_supplied')
    return ['No catalog entries were supplied, so nothing is known about personal data.'];
  const name = ({ table, column }: ClassifiedColumn) => (column === null ? table : `${table}.${column}`);
  // OpenMetadata's PII.NonSensitive covers dates of birth, so the tag is shown rather than "not personal".
  const withTags = (column: ClassifiedColumn) => {
    const tags = column.tags.filter(({ source, confirmed }) => source === 'classification' && confirmed);
    return `${name(column)} (${tags.map((tag) => tag.name).join(', ')})`;
  };
  return [
    ...(data.status === 'none_tagged' ? ['No column on the path has a tag that is set to mark personal data.'] : []),
    ...PERSONAL_DATA.flatMap(([group, words]) => sentence(`${words}:`, data[group].map(name))),
    ...sentence('On the path and classified otherwise:', data.otherwise_classified.map(withTags)),
  ];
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
