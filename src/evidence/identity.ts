/** The same text for `Reporting Team` and `reporting-team`. */
export function identityKey(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s._-]+/g, '');
}
