const TITLES: Record<string, string> = {
  ACCESS_DENIED: 'No access',
  ARCHIVE_DAMAGED: 'The archive is damaged',
  BUNDLE_ALTERED: 'This bundle is not as it was sealed',
  BUNDLE_NOT_FOUND: 'No such bundle',
  CELL_NOT_FILED: 'No such cell',
  LIMIT_EXCEEDED: 'Too much at once',
  QUERY_AMBIGUOUS: 'Which one?',
  ROUTE_NOT_FOUND: 'No such page',
};

export const problemTitle = (code: string): string => TITLES[code] ?? 'That did not work';
