import { distinct } from '../base/collections.js';
import { counted, joined } from '../base/wording.js';
import { outcomeOf } from '../bundle/verify-rules.js';
import type { ExtractVerdict, Verification } from '../format/generated/types.js';
import { clockTime, fields, inStoredOrder } from '../views/display.js';

type Verdict = [tone: string, title: string, explanation: string];

const SIGNERS: Record<Verification['signer']['status'], Verdict> = {
  trusted: ['good', 'Trusted', 'The seal was made with a key that you gave.'],
  untrusted: ['bad', 'Not trusted', 'The seal was not made with a key that you gave.'],
  unconfirmed: ['warn', 'Unconfirmed', 'The seal has not been matched to a key from the bank.'],
};

/** Children are appended as nodes or as text, never as markup. */
function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.map((child) => (typeof child === 'string' ? inStoredOrder(child) : child)));
  return made;
}

function notice([tone, title, explanation]: Verdict): HTMLElement {
  return element('div', `notice headline ${tone}`, element('h2', '', title), element('p', '', explanation));
}

export function notVerified(reason: string): HTMLElement {
  return notice(['bad', 'Not verified', reason]);
}

function headline(verification: Verification): Verdict {
  const outcome = outcomeOf(verification);
  if (outcome === 'trusted')
    return ['good', 'Intact, and signed with the key you gave', 'No file has changed since it was sealed.'];
  if (outcome === 'unconfirmed')
    return [
      'warn',
      'Intact, but the signer is unconfirmed',
      'Anyone can seal a bundle. Give the bank’s key or fingerprint.',
    ];
  if (!verification.intact) return ['bad', 'Altered: do not rely on this copy', 'What is wrong is named below.'];
  if (verification.signer.status === 'untrusted')
    return ['bad', 'Not signed with a key you gave', 'The files fit their seal, but the seal is someone else’s.'];
  return ['bad', 'The timestamp is not trusted', 'The files fit their seal, but its time is not established.'];
}

function timeVerdict({ status, time, authority }: Verification['timestamp']): Verdict {
  const claim = joined([time && `It existed by ${clockTime(time)}`, authority && `says ${authority}`]);
  if (status === 'valid') return ['good', 'Valid', `${claim}.`];
  if (status === 'invalid') return ['bad', 'Invalid', 'The timestamp cannot be relied on.'];
  if (status === 'absent') return ['none', 'No timestamp', 'Its times are the bank’s own statement.'];
  return ['warn', 'Unconfirmed', claim ? `${claim}. Give that authority’s root certificate.` : 'It was not checked.'];
}

function tile(name: string, [tone, title, explanation]: Verdict): HTMLElement {
  const made = element(
    'div',
    `tile ${tone}`,
    name,
    element('strong', '', title),
    element('span', 'quiet', explanation),
  );
  return Object.assign(made, { id: name.toLowerCase() });
}

function problemList({ problems }: Verification): HTMLElement[] {
  if (problems.length === 0) return [];
  const list = Object.assign(element('ul', 'checks problems'), { id: 'problems' });
  for (const { code, subject, message } of problems) {
    const text = element('div', '', element('strong', '', subject), element('span', 'quiet', message));
    list.append(element('li', '', element('span', 'status bad', code), text));
  }
  const remedies = distinct(problems.map(({ remedy }) => remedy)).map((remedy) => element('p', '', remedy));
  return [element('h3', '', counted(problems.length, 'problem')), list, ...remedies];
}

function extractNotice({ original }: ExtractVerdict): HTMLElement {
  const text = `It holds some figures from version ${original.version} of the evidence, and that version’s seal. Only the original can show that it says the same, with “corep-evidence verify --against”.`;
  const made = element(
    'div',
    'notice',
    element('h3', '', 'This is an extract, not a whole bundle'),
    element('p', '', text),
  );
  return Object.assign(made, { id: 'extract' });
}

const ORIGINAL_SIGNERS: Record<Verification['signer']['status'], string> = {
  trusted: 'a key that you gave',
  untrusted: 'its seal is not valid',
  unconfirmed: 'not a key that you gave',
};

function originalList({ original }: ExtractVerdict): HTMLElement[] {
  const { signer, sealed_at: sealed } = original;
  const [, title, explanation] = timeVerdict(original.timestamp);
  return fieldList('The bundle that it was cut from', {
    Version: String(original.version),
    'Bundle id': original.bundle_id,
    Sealed: sealed && `${clockTime(sealed)}, by the bank’s clock`,
    Key: joined([signer.fingerprint, ORIGINAL_SIGNERS[signer.status]], ': '),
    Timestamp: `${title}. ${explanation}`,
  });
}

function fieldList(title: string, all: Parameters<typeof fields>[0]): HTMLElement[] {
  const items = fields(all).flatMap(({ name, text }) => [element('dt', '', name), element('dd', '', text)]);
  return [element('h3', '', title), element('dl', 'fields', ...items)];
}

function claimList(name: string, { claims, bundle_id, signer, ignored, extract }: Verification): HTMLElement[] {
  return fieldList('What it says it is', {
    File: name,
    Filing: claims && joined([claims.entity, claims.module, claims.reference_date], ' · '),
    Kind: extract && 'An extract',
    Version: claims && !extract && `${claims.version} (${claims.kind})`,
    Sealed: claims && `${clockTime(claims.sealed_at)}, by the bank’s clock`,
    [extract ? 'Extract id' : 'Bundle id']: bundle_id,
    [extract ? 'Previous extract' : 'Previous bundle']: claims?.previous_bundle_id,
    'Key inside it': signer.fingerprint,
    'Not checked': ignored.length > 0 && `${counted(ignored.length, 'attribute file')} of macOS, beside the bundle`,
  });
}

/** Content, signer and time as three results, then every problem, then the bundle's own claims. */
export function resultView(name: string, verification: Verification): HTMLElement[] {
  const { intact, files, signer, timestamp, extract } = verification;
  if (verification.problems.some(({ code }) => code === 'ZIP_DAMAGED'))
    return [notVerified('The ZIP cannot be unpacked, so no file was checked.'), ...problemList(verification)];
  const content: Verdict = intact
    ? ['good', 'Intact', `All ${counted(files, 'file')} are as they were sealed.`]
    : ['bad', 'Altered', 'It is not as it was sealed.'];
  const tiles = [
    tile('Content', content),
    tile('Signer', SIGNERS[signer.status]),
    tile('Time', timeVerdict(timestamp)),
  ];
  return [
    notice(headline(verification)),
    ...(extract ? [extractNotice(extract)] : []),
    element('div', 'tiles', ...tiles),
    ...problemList(verification),
    ...claimList(name, verification),
    ...(extract ? originalList(extract) : []),
  ];
}
