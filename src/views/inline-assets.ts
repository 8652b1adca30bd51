import { createHash } from 'node:crypto';
import { verbatim } from './templates.js';

const allowed = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

/** For a page that is one file: its style, its script, and a policy that lets nothing else load or run. */
export function inlineAssets(style: string, script: string) {
  const sources = `style-src ${allowed(style)}; script-src ${allowed(script)}; img-src data:`;
  return {
    policy: verbatim(`default-src 'none'; ${sources}; base-uri 'none'; form-action 'none'`),
    style: verbatim(style),
    script: verbatim(script),
  };
}
