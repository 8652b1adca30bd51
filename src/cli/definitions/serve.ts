import type { Command } from 'commander';

export function defineServeCommands(_program: Command): void {}
