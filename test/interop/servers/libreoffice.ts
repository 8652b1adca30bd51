import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse as parseCsv } from 'csv-parse/sync';
import { debianProgram } from './debian.js';
import { run } from './processes.js';

// Commas, UTF-8, every text quoted, values rather than their display, and one file for each sheet.
const EVERY_SHEET = 'csv:Text - txt - csv (StarCalc):44,34,76,1,,0,true,true,false,false,false,-1';

export interface LibreOffice {
  /** What `--convert-to FORMAT` makes of a file, by the names of the files it wrote. */
  convert(file: string, format: string): Promise<Record<string, Buffer>>;
  /** A workbook's sheets as Calc holds them: text as strings, numbers as numbers, empty cells as null. */
  sheets(file: string): Promise<Record<string, (string | number | null)[][]>>;
}

/** Debian's LibreOffice, headless, with a new profile for each file. Debian builds it without update checks. */
export async function libreOffice(part: 'calc' | 'writer' = 'calc'): Promise<LibreOffice> {
  const program = await debianProgram(`lo${part}`, [`libreoffice-${part}`]);

  async function convert(file: string, format: string): Promise<Record<string, Buffer>> {
    const folder = mkdtempSync(join(tmpdir(), 'corep-evidence-office-'));
    try {
      const [profile, output] = [pathToFileURL(join(folder, 'profile')), join(folder, 'output')];
      const options = ['--headless', '--norestore', '--convert-to', format, '--outdir', output];
      await run(program, [`-env:UserInstallation=${profile}`, ...options, file]);
      return Object.fromEntries(readdirSync(output).map((name) => [name, readFileSync(join(output, name))]));
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }

  const cast = (text: string, { quoting }: { quoting: boolean }) => (quoting ? text : text ? Number(text) : null);
  return {
    convert,
    async sheets(file) {
      const named = Object.entries(await convert(file, EVERY_SHEET));
      const sheetOf = (name: string) => parse(name).name.slice(parse(file).name.length + 1);
      return Object.fromEntries(named.map(([name, csv]) => [sheetOf(name), parseCsv(csv, { cast })]));
    },
  };
}
