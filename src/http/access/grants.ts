import { CHECKPOINTS, entityFolder, parseKey, partsOf } from '../../archive/keys.js';
import { EvidenceError } from '../../base/errors.js';
import type { Store } from '../../base/storage-ports.js';
import type { AccessGrant } from '../../format/generated/types.js';
import { Refusal } from '../problems.js';
import type { Person } from './gate.js';

/** The grants that a person holds today. Throws ACCESS_DENIED if there is none. */
export function grantsOf(person: Person, grants: readonly AccessGrant[], now: Date): AccessGrant[] {
  const today = now.toISOString().slice(0, 10);
  const held = grants
    .filter(({ subject, group }) => (group === undefined ? subject === person.subject : person.groups.includes(group)))
    .filter(({ expires }) => expires === 'never' || today <= expires);
  if (held.length > 0) return held;
  if (person.groupsLeftOut)
    throw new Refusal(
      'ACCESS_DENIED',
      `${person.name} is in too many groups, so the provider named none (a group overage). Ask the archive's owner to have it send only the groups that are assigned to this application, or for a grant to the subject ${person.subject}.`,
    );
  throw new Refusal(
    'ACCESS_DENIED',
    `${person.name} has no access, or it has expired. Ask the archive's owner for a grant to the subject ${person.subject}.`,
  );
}

/** Whether one of the grants covers the bundle or extract under a key. */
export function grantedKeys(grants: readonly AccessGrant[]): (key: string) => boolean {
  const scopes = grants.map((grant) => ({ ...grant, folders: grant.entities.map(entityFolder) }));
  return (key) => {
    if (!parseKey(key) || key.startsWith(CHECKPOINTS)) return false;
    const { entity, date } = partsOf(key);
    return scopes.some(
      ({ entities, folders, from = date, to = date }) =>
        (entities.includes('*') || folders.includes(entity)) && from <= date && date <= to,
    );
  };
}

/**
 * All that a person may read of an archive. Questions are given this and nothing else, so a bundle outside the grants
 * is absent from every answer and error alike. The key decides, since reading refuses a bundle under another's key.
 */
export function grantedArchive(store: Store, grants: readonly AccessGrant[]): Store {
  const isGranted = grantedKeys(grants);
  return {
    // Where the bank keeps its archive is not the reader's business.
    location: 'The archive',
    list: async (folder) => (await store.list(folder)).filter(({ key }) => isGranted(key)),
    create: () => Promise.reject(new EvidenceError('INTERNAL', 'The HTTP application never writes.')),
    ranges(object) {
      if (!isGranted(object.key)) throw new EvidenceError('BUNDLE_NOT_FOUND', 'The archive has no such bundle.');
      return { ...store.ranges(object), location: object.key };
    },
  };
}
