import { once } from 'node:events';
import { fstatSync, writeFileSync } from 'node:fs';
import { ERROR_HANDLING, type EvidenceError } from '../base/errors.js';

// Labels and SQL come from users' files, and a control character in them could redraw the terminal.
const CONTROL = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

let progressShown = false;

function clearProgress(): void {
  if (progressShown) process.stderr.write('\r\u001b[K');
  progressShown = false;
}

function asText(lines: readonly string[]): string {
  clearProgress();
  return `${lines.join('\n').replaceAll('\r\n', '\n').replace(CONTROL, '\ufffd')}\n`;
}

/** False if the reader must catch up first. Node's own stream does not notice when a disk takes only part of a text. */
function writeOut(text: string): boolean {
  if (!fstatSync(process.stdout.fd).isFile()) return process.stdout.write(text);
  try {
    writeFileSync(process.stdout.fd, text);
  } catch (error) {
    process.stdout.emit('error', error);
  }
  return true;
}

export function printLines(lines: readonly string[]): void {
  writeOut(asText(lines));
}

/** For people, on standard error, so that `--json` output stays only JSON. */
export function printNote(...lines: string[]): void {
  process.stderr.write(asText(lines));
}

/** Fails a command that has printed as much of its answer as it could. */
export function printFailure({ code, message }: EvidenceError): void {
  printNote(message);
  process.exitCode = ERROR_HANDLING[code].exit;
}

export function printJson(value: unknown): void {
  clearProgress();
  writeOut(`${JSON.stringify(value, null, 2)}\n`);
}

/** Prints a command's result as JSON or for people. */
export function printResult<T>(flags: { json?: boolean }, result: T, lines: (result: T) => string[]): void {
  if (flags.json) printJson(result);
  else printLines(lines(result));
}

/** Prints lines that may be millions, at the pace of their reader. */
export async function printMany(lines: AsyncIterable<string>, flags: { json?: boolean }): Promise<void> {
  let batch: string[] = [];
  const flush = async (): Promise<void> => {
    const text = flags.json ? `${batch.join('\n')}\n` : asText(batch);
    batch = [];
    if (!writeOut(text)) await once(process.stdout, 'drain');
  };
  for await (const line of lines) {
    batch.push(line);
    if (batch.length >= 1000) await flush();
  }
  if (batch.length > 0) await flush();
}

/** Shows the current step of long work, on a terminal only. */
export function showProgress(step: string): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(`\r\u001b[K${step}…`);
  progressShown = true;
}
