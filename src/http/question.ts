import { findExtract } from '../archive/extracts.js';
import { findEntry } from '../archive/find-entry.js';
import { openEntry } from '../archive/register.js';
import { EvidenceError } from '../base/errors.js';
import type { Person } from './access/gate.js';
import { grantedArchive, grantedKeys, grantsOf } from './access/grants.js';
import { choiceOf } from './choice.js';
import { downloadLink } from './downloads.js';
import { type Exchange, queryOf, type Services } from './exchange.js';
import { readParameters, refuseUnknown } from './parameters.js';
import { Refusal } from './problems.js';
import { logLook } from './request-log.js';
import { API, type Question, type Route } from './route.js';

function reworded(error: unknown, reference: string): unknown {
  if (!(error instanceof EvidenceError) || error.code !== 'BUNDLE_NOT_FOUND') return error;
  const message = `No bundle that you may see is called ${reference}. The register lists those that you may.`;
  return new EvidenceError(error.code, message, { cause: error, candidates: error.candidates });
}

/** Throws unless the person holds a grant and the parameters fit the route. */
export function questionOf(c: Exchange, services: Services, person: Person, route: Omit<Route, 'answer'>): Question {
  const grants = grantsOf(person, services.gate.grants, services.now());
  const archive = grantedArchive(services.archive, grants);
  const isRowsGranted = grantedKeys(grants.filter(({ rows }) => rows));
  // Mail systems add parameters of their own to a link to the portal.
  if (route.path.startsWith(API)) refuseUnknown(queryOf(c), route);
  const { pathname, search } = new URL(c.req.url);
  return {
    person,
    archive,
    address: pathname + search,
    choice: choiceOf(c, services),
    comparisons: services.comparisons,
    scope: grants.map(({ entities, from = null, to = null, expires }) => ({ entities, from, to, expires })),
    given: readParameters(queryOf(c), route),
    async open(reference) {
      const entry = await findEntry(archive, reference).catch((error: unknown) => {
        throw reworded(error, reference);
      });
      c.var.trail.bundles.push(entry.id);
      return { entry, bundle: await openEntry(archive, entry) };
    },
    mayReadRows: ({ object }) => services.sourceRows !== undefined && isRowsGranted(object.key),
    async sourceRows({ entry, bundle }, query) {
      if (!isRowsGranted(entry.object.key))
        throw new Refusal(
          'ACCESS_DENIED',
          "Your grant does not name source rows. Ask the archive's owner for one that does.",
        );
      if (!services.sourceRows)
        throw new EvidenceError('NOT_RECOMPUTABLE', 'This portal has no annex, so it shows no rows.');
      logLook(c, services, entry.id, query);
      return services.sourceRows(bundle, query);
    },
    linkTo: (entry) => downloadLink(c, services, person, entry),
    async linkToExtract(reference) {
      const entry = await findExtract(archive, reference);
      if (!entry) throw new EvidenceError('BUNDLE_NOT_FOUND', `No extract that you may see is called ${reference}.`);
      c.var.trail.bundles.push(entry.id);
      return downloadLink(c, services, person, entry);
    },
  };
}
