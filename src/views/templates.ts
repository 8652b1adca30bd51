import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type Handlebars from 'handlebars';
import { EvidenceError } from '../base/errors.js';
import { packageFile } from '../base/package-files.js';
import { inStoredOrder } from './display.js';

export type Template<View> = (view: View) => string;

/** Written by `npm run generate`. */
export const COMPILED_TEMPLATES = 'templates/generated/compiled.cjs';

let templates: Promise<Map<string, Handlebars.TemplateDelegate>> | undefined;

/** A file under `templates/`. */
export function templateFile(path: string): string {
  return readFileSync(packageFile(`templates/${path}`), 'utf8');
}

/** The stylesheet that the report, the verifier page and the portal share, followed by a page's own files. */
export function stylesheet(...own: string[]): string {
  const shared = ['base', 'response', 'graph', 'grid', 'phone', 'print'].map((name) => `styles/${name}.css`);
  return [...shared, ...own]
    .map(templateFile)
    .join('')
    .replace(/\/\*.*?\*\/|\n\s*/gs, ' ');
}

async function loadAll(): Promise<Map<string, Handlebars.TemplateDelegate>> {
  // The runtime's own declarations are empty.
  const engine = (await import('handlebars/runtime.js')).default as unknown as typeof Handlebars;
  const compiled: Record<string, TemplateSpecification> = createRequire(import.meta.url)(
    packageFile(COMPILED_TEMPLATES),
  );
  const all = new Map(Object.entries(compiled).map(([name, code]) => [name, engine.template(code)]));
  engine.registerPartial(Object.fromEntries(all));
  return all;
}

/** A hidden field is never shown, and must come back as it was. */
function withoutReordering(page: string): string {
  const parts = page.split(/(<input type="hidden"[^>]*>)/);
  return parts.map((part, at) => (at % 2 === 0 ? inStoredOrder(part) : part)).join('');
}

/**
 * The template `templates/NAME.hbs`. It includes another by that name: `{{> partials/response}}`.
 * There are no helpers, so a view holds finished text; printing a name that the view lacks throws.
 */
export async function loadTemplate<View>(name: string): Promise<Template<View>> {
  templates ??= loadAll();
  const template = (await templates).get(name);
  if (!template)
    throw new EvidenceError('INTERNAL', `The template ${name} is missing from the installation. Reinstall.`);
  return (view) => withoutReordering(template(view));
}

/** Places a stylesheet or script of our own in a page. Templates never use triple braces, so all else is escaped. */
export function verbatim(text: string): { toHTML(): string } {
  return { toHTML: () => text };
}
