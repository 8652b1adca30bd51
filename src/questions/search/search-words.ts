/** The usual abbreviations. A name and a query are both shortened by them, so either spelling finds the other. */
const ABBREVIATIONS: [long: string, short: string][] = [
  ['common equity tier (1|one)|cet 1', 'cet1'],
  ['additional tier (1|one)|at 1', 'at1'],
  ['tier ?(1|one)', 't1'],
  ['tier ?(2|two)', 't2'],
  ['trea', 'total rwa'],
  ['risk weighted assets?|risk (weighted )?exposure amounts?|rwas|rwea|rea', 'rwa'],
  ['liquidity coverage ratio', 'lcr'],
  ['net stable funding ratio', 'nsfr'],
  ['leverage ratio', 'lr'],
  ['high quality liquid assets', 'hqla'],
  ['credit valuation adjustment', 'cva'],
  ['counterparty credit risk', 'ccr'],
  ['credit risk mitigation', 'crm'],
  ['standardi[sz]ed approach', 'sa'],
  ['internal ratings? based', 'irb'],
  ['probability of default', 'pd'],
  ['loss given default', 'lgd'],
  ['deferred tax assets?|dtas', 'dta'],
  ['other comprehensive income', 'oci'],
];
const SHORTENINGS = ABBREVIATIONS.map(([long, short]) => ({ long: new RegExp(`\\b(?:${long})\\b`, 'g'), short }));

/** What is meant by one of these when it stands alone. */
const HEADLINES = new Map([
  ['cet1', 'cet1 capital'],
  ['at1', 'at1 capital'],
  ['t1', 't1 capital'],
  ['t2', 't2 capital'],
  ['rwa', 'total rwa'],
  ['total capital', 'own funds'],
  ['total own funds', 'own funds'],
  ['cet1 ratio', 'cet1 capital ratio'],
  ['t1 ratio', 't1 capital ratio'],
]);

/** A text's words in lower case, without accents or punctuation, with one space between them. */
export function plainWords(text: string): string {
  const unaccented = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  // "< 6 months" is not "> 6 months", so these signs count as words.
  const signed = unaccented
    .replaceAll('≤', '<=')
    .replaceAll('≥', '>=')
    .replace(/[<>]=?/g, ' $& ');
  return signed.replace(/[^\p{L}\p{N}<>=]+/gu, ' ').trim();
}

/** The same, with the usual abbreviations. */
export function shortWords(text: string): string {
  return SHORTENINGS.reduce((words, { long, short }) => words.replace(long, short), plainWords(text));
}

/** The headline figure that some short words stand for, if any. */
export function headlineOf(words: string): string | undefined {
  return HEADLINES.get(words);
}

/** One text for equal numbers, whether written `1,250.50`, `1 250.5` or, for 0.142, `14.2%`. Else undefined. */
export function numberKey(text: string): string | undefined {
  const number = /^([+-]?)([1-9]\d{0,2}(?:[,\s]\d{3})+|[1-9]\d*|0)?(?:\.(\d+))?\s*(%?)$/.exec(text.trim());
  const [, sign, whole = '', fraction = '', percent] = number ?? [];
  if (!whole && !fraction) return undefined;
  const digits = (whole.replace(/\D/g, '') + fraction).replace(/^0+/, '');
  if (!digits) return '0';
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  const exponent = digits.length - end - fraction.length - (percent ? 2 : 0);
  return `${sign === '-' ? '-' : ''}${digits.slice(0, end)}e${exponent}`;
}
