#!/usr/bin/env node
import { CommanderError } from 'commander';
import { ERROR_HANDLING, EvidenceError, messageOf, systemCodeOf } from '../base/errors.js';
import { printJson, printNote } from './output.js';
import { createProgram } from './program.js';

function failureOf(error: unknown): EvidenceError {
  if (error instanceof EvidenceError) return error;
  if (error instanceof CommanderError) return new EvidenceError('USAGE', error.message.replace(/^error: /, ''));
  return new EvidenceError('INTERNAL', `Something unforeseen went wrong: ${messageOf(error)}`, { cause: error });
}

function report(error: unknown): number {
  if (error instanceof CommanderError && error.exitCode === 0) return 0;
  const { code, message, candidates } = failureOf(error);
  // Commander has printed its own message, with the usage.
  if (!(error instanceof CommanderError))
    printNote(message, ...(code === 'QUERY_AMBIGUOUS' ? candidates.map((candidate) => `  ${candidate}`) : []));
  if (code === 'INTERNAL' && error instanceof Error) printNote(error.stack ?? '');
  if (process.argv.includes('--json')) printJson({ error: { code, message, candidates } });
  return ERROR_HANDLING[code].exit;
}

// The SDK's notice about future Node versions is for this package's makers, not its users.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
// A reader such as `head` may stop listening.
process.stdout.on('error', (error) => {
  if (systemCodeOf(error) !== 'EPIPE') throw error;
  process.exit();
});
// Exiting, unlike dying of the signal, lets the temporary folder be removed.
process.once('SIGINT', () => process.exit(130));
process.once('SIGTERM', () => process.exit(143));

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = report(error);
}
