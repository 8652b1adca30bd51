import { readFileSync } from 'node:fs';
import type Handlebars from 'handlebars';
import { packageFile } from '../model/package-files.js';

export type Template<View> = (view: View) => string;

const PARTIAL = /\{\{~?#?>\s*([\w/-]+)/g;
const compiled = new Map<string, Handlebars.TemplateDelegate>();

/** A file under `templates/`. */
export function templateFile(path: string): string {
  return readFileSync(packageFile(`templates/${path}`), 'utf8');
}

/** The stylesheet that the report, the verifier page and the portal share, followed by a page's own files. */
export function stylesheet(...own: string[]): string {
  const shared = ['base', 'response', 'graph', 'phone', 'print'].map((name) => `styles/${name}.css`);
  return [...shared, ...own].map(templateFile).join('').replace(/\n\s*/g, ' ');
}

function compile(engine: typeof Handlebars, name: string): Handlebars.TemplateDelegate {
  const known = compiled.get(name);
  if (known) return known;
  const source = templateFile(`${name}.hbs`);
  // Indenting a partial would also indent the SQL inside its <pre>.
  const render = engine.compile(source, { strict: true, preventIndent: true, knownHelpersOnly: true });
  compiled.set(name, render);
  for (const [, partial = ''] of source.matchAll(PARTIAL)) engine.registerPartial(partial, compile(engine, partial));
  return render;
}

/**
 * The template `templates/NAME.hbs`. It includes another by that name: `{{> partials/response}}`.
 * There are no helpers, so a view holds finished text; printing a name that the view lacks throws.
 */
export async function loadTemplate<View>(name: string): Promise<Template<View>> {
  const { default: engine } = await import('handlebars');
  return compile(engine, name);
}

/** Places a stylesheet or script of our own in a page. Templates never use triple braces, so all else is escaped. */
export function verbatim(text: string): { toHTML(): string } {
  return { toHTML: () => text };
}
