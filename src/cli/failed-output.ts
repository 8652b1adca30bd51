import { ERROR_HANDLING, messageOf, systemCodeOf } from '../base/errors.js';

const FAILED = ERROR_HANDLING.STORAGE_UNAVAILABLE.exit;

let outliving = false;

// A reader such as `head` may stop listening, which is no failure.
const readerLeft = (error: unknown): boolean => systemCodeOf(error) === 'EPIPE';

/** Makes a failed write to standard output or error exit 3. Node would exit 1, which means "altered". */
export function watchOutput(): void {
  let failed = false;
  process.stdout.on('error', (error) => {
    if (outliving) return;
    if (!readerLeft(error)) {
      failed = true;
      process.stderr.write(`Standard output could not be written (${messageOf(error)}). The result is not whole.\n`);
    }
    process.exit();
  });
  process.stderr.on('error', (error) => {
    failed ||= !outliving && !readerLeft(error);
  });
  process.on('exit', () => {
    if (failed) process.exitCode = FAILED;
  });
}

/** For a server, which goes on answering when its log cannot be written. */
export function outliveOutput(): void {
  outliving = true;
}
