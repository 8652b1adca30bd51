import type { Command } from 'commander';
import { addCommand } from '../options.js';

export function defineServeCommands(program: Command): void {
  addCommand(program, 'serve', 'open the portal and the HTTP API on an archive', ['archive', 'annex'])
    .option('--port <port>', 'the port; 0 takes any free one', '8239')
    .option('--host <address>', 'the address to listen on; beyond loopback it needs the access settings', '127.0.0.1')
    .option('--local', 'sign in with a generated token, even if the settings name a provider')
    .action(async (flags) => (await import('../commands/serve.js')).runServe(flags));
}
