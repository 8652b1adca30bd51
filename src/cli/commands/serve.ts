import { EvidenceError } from '../../base/errors.js';
import type { ServeResult } from '../../format/generated/types.js';
import { listen } from '../../http/listen.js';
import { existingArchive } from '../../wiring/archives.js';
import { limitGarbage } from '../../wiring/engine.js';
import { portalRows } from '../../wiring/portal-rows.js';
import { readSettings } from '../../wiring/read-settings.js';
import { outliveOutput } from '../failed-output.js';
import type { Flags } from '../options.js';
import { printNote, printResult } from '../output.js';

export async function runServe(flags: Flags & { host: string; port: string; local?: boolean }): Promise<void> {
  if (!/^\d+$/.test(flags.port) || Number(flags.port) > 65_535)
    throw new EvidenceError('USAGE', '--port must be a number from 0 to 65535.');
  limitGarbage();
  const settings = await readSettings(flags, process.env);
  const archive = existingArchive(settings);
  // An archive that cannot be read should stop the command, not its first visitor.
  await archive.list('');
  const { url, token } = await listen({
    archive,
    host: flags.host,
    port: Number(flags.port),
    access: flags.local ? undefined : settings.access,
    clientSecret: process.env.COREP_EVIDENCE_CLIENT_SECRET,
    sessionSecret: process.env.COREP_EVIDENCE_SESSION_SECRET,
    sourceRows: settings.annex ? portalRows(settings) : undefined,
    log: (record) => printNote(JSON.stringify(record)),
    now: () => new Date(),
  });
  outliveOutput();
  const result: ServeResult = { url, token: token ?? null };
  printResult(flags, result, () => [
    `Serving ${archive.location}. Stop with Ctrl+C.`,
    '',
    ...(token
      ? [`  Open   ${url}/sign-in?token=${token}`, `  Token  ${token}`]
      : [`  Open          ${url}`, `  Redirect URI  ${url}/callback`]),
    '',
  ]);
}
