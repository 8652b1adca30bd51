import type { Command } from 'commander';

export function defineCloudCommands(_program: Command): void {}
