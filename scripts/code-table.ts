// Reads the table of codes, which has one file in codes/ for each area.
import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { packageFile } from '../src/base/package-files.js';

export interface CodeRow {
  type: 'gap' | 'finding' | 'problem' | 'warning' | 'refusal' | 'error';
  severity?: string;
  principles?: number[];
  quotable?: boolean;
  /** The status of a refusal. */
  http?: number;
  meaning: string;
  remedy: string;
}

export interface CodeArea {
  title: string;
  note?: string;
  codes: Record<string, CodeRow>;
}

/** Errors and refusals end a command or a request. Every other code is reported as a notice. */
export const isNotice = ({ type }: CodeRow): boolean => type !== 'error' && type !== 'refusal';

export function codeAreas(): CodeArea[] {
  const files = readdirSync(packageFile('codes')).sort();
  return files.map((file) => parse(readFileSync(packageFile(`codes/${file}`), 'utf8')));
}
