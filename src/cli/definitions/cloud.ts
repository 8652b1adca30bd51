import type { Command } from 'commander';
import { addCommand } from '../options.js';

export function defineCloudCommands(program: Command): void {
  addCommand(program, 'submit', 'upload a request and its files to the inbox, where they are packaged')
    .argument('<request>', 'a JSON or YAML request; with --function, also the s3:// URL of one in the inbox')
    .option('--inbox <url>', 's3://bucket[/prefix] (default: COREP_EVIDENCE_INBOX)')
    .option('--function <name>', 'also invoke this function directly, and fail if it fails')
    .option('--wait', 'wait for the receipt or the rejection')
    .option('--timeout <seconds>', 'how long to wait', '3600')
    .option('--strict', 'wait, and exit 1 if there is any gap or finding; the bundle is still stored')
    .action(async (request, flags) => (await import('../commands/submit.js')).runSubmit(request, flags));
}
