/** Where the reader was on a page. */
interface Place {
  top: number;
  grid: [left: number, top: number];
  /** The link by which the page was left. */
  link: string | null | undefined;
}

const gridFrame = (): Element | null => document.querySelector('.grid-frame');

/** Keeps the scroll position and the focus of each page, so that Back returns to the cell that was opened. */
export class Places {
  private readonly places = new Map<string, Place>();
  private shown: string | undefined;
  /** The control in use, which a new page replaces with its like. */
  private control: { id: string; caret: number | null } | undefined;

  constructor() {
    history.scrollRestoration = 'manual';
  }

  /** Call this before the page changes. */
  leave(): void {
    const active = document.activeElement;
    const caret = active instanceof HTMLInputElement ? active.selectionStart : null;
    this.control = active?.matches('input, select') ? { id: active.id, caret } : undefined;
    const grid = gridFrame();
    const place: Place = {
      top: scrollY,
      grid: [grid?.scrollLeft ?? 0, grid?.scrollTop ?? 0],
      link: active?.getAttribute('href'),
    };
    if (this.shown !== undefined) this.places.set(this.shown, place);
  }

  arrive(page: HTMLElement): void {
    this.shown = location.hash;
    const place = this.places.get(this.shown);
    const target = page.querySelector<HTMLElement>('a[aria-current]') ?? document.getElementById(this.shown.slice(1));
    scrollTo(0, place?.top ?? 0);
    if (place) gridFrame()?.scrollTo(...place.grid);
    const link = [...page.querySelectorAll('a')].find((one) => one.getAttribute('href') === place?.link);
    if (target && !link) target.scrollIntoView({ block: target.matches('a') ? 'center' : 'start', inline: 'center' });
    this.focus(link ?? target ?? page);
  }

  private focus(otherwise: HTMLElement): void {
    const control = this.control && document.getElementById(this.control.id);
    const isTyping = control === document.activeElement;
    if (isTyping && !this.shown?.startsWith('#cell=')) return;
    (control && !isTyping ? control : otherwise).focus({ preventScroll: true });
    const caret = this.control?.caret ?? null;
    if (control instanceof HTMLInputElement && !isTyping) control.setSelectionRange(caret, caret);
  }
}
