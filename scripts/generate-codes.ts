// Turns the notices of codes/*.yaml into src/format/generated/codes.ts.
import { mkdirSync, writeFileSync } from 'node:fs';
import { packageFile } from '../src/base/package-files.js';
import { codeAreas, isNotice } from './code-table.js';

const rows = codeAreas()
  .flatMap(({ codes }) => Object.entries(codes))
  .filter(([, row]) => isNotice(row))
  .map(([code, { type, severity, principles = [], quotable = false, meaning }]) => {
    return `  ${code}: ${JSON.stringify({ type, severity, principles, quotable, meaning })},`;
  });
const lines = ['// Generated from codes/ by `npm run generate`.', 'export const CODES = {', ...rows, '} as const;'];
mkdirSync(packageFile('src/format/generated'), { recursive: true });
writeFileSync(packageFile('src/format/generated/codes.ts'), `${lines.join('\n')}\n`);
