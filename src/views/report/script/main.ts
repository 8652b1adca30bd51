// The report's script. It shows the page that the address names, from the members that the report carries.
import type Handlebars from 'handlebars';
import runtime from 'handlebars/runtime.js';
import { messageOf } from '../../../base/errors.js';
import { inStoredOrder } from '../../display.js';
import { address } from '../pages/address.js';
import { HeldFiling } from '../pages/held-filing.js';
import type { Page } from '../pages/page.js';
import { pageMakerOf } from '../pages/pages.js';
import { Places } from './places.js';

const TYPING_PAUSE = 200;

function element<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Runs an action once typing pauses. */
function afterTyping(): (action: () => void) => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return (action) => {
    clearTimeout(timer);
    timer = setTimeout(action, TYPING_PAUSE);
  };
}

class Report {
  private readonly overview = element('overview');
  private readonly page = element('page');
  private readonly search = element<HTMLInputElement>('search');
  private readonly title = document.title;
  private readonly places = new Places();
  private readonly filing: HeldFiling;
  private readonly templates: Record<string, Handlebars.TemplateDelegate>;
  /** Counts the pages that were asked for, so that a slow one cannot replace a later one. */
  private asked = 0;
  private shown: Page | undefined;

  constructor(filing: HeldFiling, templates: Record<string, Handlebars.TemplateDelegate>) {
    this.filing = filing;
    this.templates = templates;
  }

  listen(): void {
    const later = afterTyping();
    const forgetTyping = () => later(() => undefined);
    addEventListener('hashchange', () => {
      forgetTyping();
      this.show();
    });
    addEventListener('beforeprint', () => this.preparePrint());
    this.search.addEventListener('focus', () => this.filing.search());
    this.search.addEventListener('input', () => later(() => this.find()));
    element('finder').addEventListener('submit', async (event) => {
      event.preventDefault();
      forgetTyping();
      await this.find();
      const found = this.page.querySelectorAll<HTMLElement>('.figure-list tbody a');
      if (found.length === 1) found[0]?.click();
    });
    this.page.addEventListener('submit', (event) => event.preventDefault());
    this.page.addEventListener('input', ({ target }) => {
      if (target instanceof HTMLSelectElement) this.choose(target);
      if (target instanceof HTMLInputElement) later(() => this.choose(target));
    });
  }

  async show(): Promise<void> {
    const turn = ++this.asked;
    const given = new URLSearchParams(location.hash.slice(1));
    const make = pageMakerOf(given);
    this.page.ariaBusy = 'true';
    try {
      const page = await make?.(this.filing, given);
      if (turn !== this.asked) return;
      this.places.leave();
      this.shown = page;
      this.page.innerHTML = page ? this.render(page.template, page.view) : '';
      document.title = page ? `${inStoredOrder(page.title)} · ${this.title}` : this.title;
    } catch (error) {
      this.page.textContent = `This page cannot be shown. ${messageOf(error)}`;
    }
    this.overview.hidden = make !== undefined;
    this.page.ariaBusy = 'false';
    const typed = given.get('search') ?? '';
    if (document.activeElement !== this.search || !make) this.search.value = typed;
    this.places.arrive(make ? this.page : this.overview);
  }

  private render(template: string, view: object): string {
    return inStoredOrder(this.templates[`report/pages/${template}`]?.(view) ?? '');
  }

  private preparePrint(): void {
    for (const folded of this.page.querySelectorAll<HTMLDetailsElement>('.notice details:not(.remedy)'))
      folded.open = true;
    const holder = document.getElementById('printed');
    if (holder && this.shown?.printed) holder.innerHTML = this.render('printed', this.shown.printed());
  }

  /** Typing changes the present address, so that Back does not go through it letter by letter. */
  private go(hash: string, replace: boolean): Promise<void> {
    if (replace) history.replaceState(null, '', hash);
    else history.pushState(null, '', hash);
    return this.show();
  }

  private find(): Promise<void> {
    const text = this.search.value.trim();
    return this.go(address({ search: text }), location.hash.startsWith('#search='));
  }

  private choose(control: HTMLInputElement | HTMLSelectElement): void {
    if (!control.form || !control.isConnected) return;
    const { table, sheet, show, rows } = Object.fromEntries(new FormData(control.form)) as Record<string, string>;
    const within = control.name === 'table' ? {} : { sheet, rows };
    this.go(address({ table, show: show !== 'all' && show, ...within }), control.name === 'rows');
  }
}

/** Until this has succeeded, the report is what it is without scripts. */
export async function start(compiled: Record<string, TemplateSpecification>): Promise<void> {
  // The runtime's own declarations are empty.
  const engine = runtime as unknown as typeof Handlebars;
  const templates = Object.fromEntries(Object.entries(compiled).map(([name, code]) => [name, engine.template(code)]));
  engine.registerPartial(templates);
  const filing = await HeldFiling.open((member) => document.getElementById(`member:${member}`)?.textContent);
  for (const standIn of document.querySelectorAll('.without-scripts')) standIn.remove();
  element('finder').hidden = false;
  const report = new Report(filing, templates);
  report.listen();
  await report.show();
}
