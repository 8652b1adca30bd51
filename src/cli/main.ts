#!/usr/bin/env node
import { constants } from 'node:os';
import { CommanderError } from 'commander';
import { ERROR_HANDLING, EvidenceError, messageOf } from '../base/errors.js';
import { watchOutput } from './failed-output.js';
import { printJson, printNote } from './output.js';
import { createProgram } from './program.js';

const NO_WASM_MEMORY = /^WebAssembly\..*(out of memory|could not allocate)/i;
const MEMORY_CAP =
  'There is too little memory to load WebAssembly, which reads SQL and HTTP. It reserves 10 GiB of addresses for each module. Lift the cap (ulimit -v), or set NODE_OPTIONS=--disable-wasm-trap-handler.';

function failureOf(error: unknown): EvidenceError {
  if (error instanceof EvidenceError) return error;
  if (error instanceof CommanderError) return new EvidenceError('USAGE', error.message.replace(/^error: /, ''));
  if (NO_WASM_MEMORY.test(messageOf(error))) return new EvidenceError('INTERNAL', MEMORY_CAP);
  return new EvidenceError('INTERNAL', `Something unforeseen went wrong: ${messageOf(error)}`, { cause: error });
}

function report(error: unknown): number {
  if (error instanceof CommanderError && error.exitCode === 0) return 0;
  const { code, message, candidates } = failureOf(error);
  // Commander has printed its own message, with the usage.
  if (!(error instanceof CommanderError))
    printNote(message, ...(code === 'QUERY_AMBIGUOUS' ? candidates.map((candidate) => `  ${candidate}`) : []));
  if (code === 'INTERNAL' && message !== MEMORY_CAP && error instanceof Error) printNote(error.stack ?? '');
  if (process.argv.includes('--json')) printJson({ error: { code, message, candidates } });
  return ERROR_HANDLING[code].exit;
}

// The SDK's notice about future Node versions is for this package's makers, not its users.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
watchOutput();
// Exiting, unlike dying of the signal, lets temporary files be removed.
for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM'] as const)
  process.once(signal, () => process.exit(128 + constants.signals[signal]));
// Node would exit 1, which means that a bundle is altered. A failure that was reported may still have an echo.
let status: number | undefined;
process.on('uncaughtException', (error) => process.exit(status ?? report(error)));

try {
  await createProgram().parseAsync();
} catch (error) {
  status = report(error);
  process.exitCode = status;
}
