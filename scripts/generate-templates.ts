// Compiles templates/**/*.hbs into one script, which saves each command the compiler and its work.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import Handlebars from 'handlebars';
import { packageFile } from '../src/base/package-files.js';
import { COMPILED_TEMPLATES, templateFile } from '../src/views/templates.js';
import { buildReportScript } from './build-report-script.js';

// Indenting a partial would also indent the SQL inside its <pre>.
const OPTIONS = { strict: true, preventIndent: true, knownHelpersOnly: true };

const entries = readdirSync(packageFile('templates'), { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.hbs'))
  .sort()
  .map((path) => {
    const name = path.replaceAll('\\', '/').slice(0, -'.hbs'.length);
    return `${JSON.stringify(name)}: ${Handlebars.precompile(templateFile(path), OPTIONS)}`;
  });
mkdirSync(dirname(packageFile(COMPILED_TEMPLATES)), { recursive: true });
writeFileSync(packageFile(COMPILED_TEMPLATES), `module.exports = {\n${entries.join(',\n')}\n};\n`);
buildReportScript(entries);
