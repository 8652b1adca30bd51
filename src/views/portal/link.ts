/** An address within the portal. Parameters without a value are left out. */
export function link(path: string, query: Partial<Record<string, string | string[] | null>>): string {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values || []].flat().map((value): [string, string] => [name, value]),
  );
  // Slashes and @ may stand in a query, and a shared link is easier to read with them.
  const text = String(new URLSearchParams(pairs)).replaceAll('%2F', '/').replaceAll('%40', '@');
  return text ? `${path}?${text}` : path;
}
