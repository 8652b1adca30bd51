import { type Command, Option } from 'commander';
import type { SettingFlags } from '../wiring/read-settings.js';

/** The flags that every command has, and the settings that any may have. */
export interface Flags extends SettingFlags {
  json?: boolean;
}

export const BUNDLE = 'a ZIP, an s3:// URL or, with --archive, a bundle id or ENTITY/MODULE/DATE[@VERSION]';

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export const WHERE = ['--where <key=value>', 'a key of an open row or sheet; repeatable', repeated] as const;
export const CELLS = ['<cells...>', 'each in quotes, as for trace; one may end in its own --where KEY=VALUE'] as const;

const SETTINGS = {
  archive: () => new Option('--archive <archive>', 'a folder or s3://bucket/prefix'),
  annex: () => new Option('--annex <annex>', 'where source data is kept: a folder or s3://bucket/prefix'),
  signingKey: () => new Option('--signing-key <key>', 'a P-256 private key in a PEM file, or kms:ID'),
  trust: () =>
    new Option('--trust <key>', "the bank's public keys in a PEM file, or a fingerprint; repeatable").argParser(
      repeated,
    ),
  timestampUrl: () => new Option('--timestamp-url <url>', 'an RFC 3161 timestamp authority'),
  timestampRoots: () =>
    new Option('--timestamp-roots <file>', "the timestamp authority's root certificates; repeatable").argParser(
      repeated,
    ),
  requiredEvidence: () =>
    new Option('--required-evidence <kinds>', 'the evidence whose absence is a gap, with commas, or none'),
  marquezUrl: () => new Option('--marquez-url <url>', "Marquez's API, asked when the request names no events"),
  openmetadataUrl: () =>
    new Option('--openmetadata-url <url>', 'OpenMetadata, asked when the request names no glossary'),
};

/** Adds a command with `--json`, and with `--config` and flags for the settings that it uses. */
export function addCommand(
  program: Command,
  name: string,
  summary: string,
  settings: (keyof typeof SETTINGS)[] = [],
): Command {
  const command = program.command(name).description(summary);
  for (const setting of settings) command.addOption(SETTINGS[setting]());
  if (settings.length > 0) command.option('--config <file>', 'the settings file (default: corep-evidence.yaml)');
  return command.option('--json', 'print only JSON on standard output');
}
