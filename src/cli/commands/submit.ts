import { s3Buckets } from '../../adapters/s3-buckets.js';
import { EvidenceError } from '../../base/errors.js';
import { submitRequest } from '../../cloud/submit-request.js';
import { packageLines, strictExit } from '../../views/terminal/submission.js';
import { printNote, printResult, showProgress } from '../output.js';

interface SubmitFlags {
  inbox?: string;
  function?: string;
  wait?: boolean;
  timeout: string;
  strict?: boolean;
  json?: boolean;
}

export async function runSubmit(location: string, flags: SubmitFlags): Promise<void> {
  const seconds = Number(flags.timeout);
  if (!(seconds > 0)) throw new EvidenceError('USAGE', '--timeout takes a number of seconds.');
  const options = {
    inbox: flags.inbox ?? process.env.COREP_EVIDENCE_INBOX,
    functionName: flags.function,
    waitSeconds: flags.wait || flags.strict ? seconds : undefined,
  };
  const result = await submitRequest(location, options, {
    buckets: s3Buckets(),
    progress: showProgress,
    note: printNote,
  });
  if (!('bundle_id' in result)) return printResult(flags, result, ({ request }) => [`Submitted ${request}`]);
  printResult(flags, result, packageLines);
  process.exitCode = strictExit(result, flags.strict);
}
