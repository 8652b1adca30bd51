import type { SaxesTagNS } from 'saxes';
import { requireWithin } from '../model/limits.js';
import { localName } from '../model/names.js';
import { XBRLI, type XmlCursor } from './xml-events.js';

const XBRLDI = 'http://xbrl.org/2006/xbrldi';

/** A QName as filed, and as `{namespace}local` for comparing. */
export interface XmlName {
  filed: string;
  expanded: string;
}

/** A context less its typed values, so that all the rows of an open table share a few. */
export interface ContextShape {
  entity: string;
  date: string;
  /** `member` is null for a typed dimension. Typed values follow in this order. */
  dimensions: { name: XmlName; member: XmlName | null }[];
}

export interface Context {
  shape: ContextShape;
  typed: string[];
}

export function attribute(tag: SaxesTagNS, local: string): string | undefined {
  return (tag.attributes[local] ?? Object.values(tag.attributes).find((found) => found.local === local))?.value;
}

/** A slice of the parser's buffer would keep the whole buffer alive. */
export function detached(text: string): string {
  return text.length < 13 ? text : Buffer.from(text).toString();
}

/** The contexts and units of an instance. There is nearly one context per fact, so each is kept as one short text. */
export class XmlContexts {
  readonly shapes: ContextShape[] = [];
  readonly units = new Map<string, string>();
  private readonly contexts = new Map<string, string>();
  private readonly shapeNumbers = new Map<string, number>();
  private readonly names = new Map<string, Map<string, XmlName & { number: number }>>();
  private nameCount = 0;
  private inMember = false;
  private current: Context & { key: string; measures: string } = XmlContexts.blank();
  private readonly file: string;

  constructor(file: string) {
    this.file = file;
  }

  private static blank(): Context & { key: string; measures: string } {
    return { shape: { entity: '', date: '', dimensions: [] }, typed: [], key: '', measures: '' };
  }

  get(id: string): Context | undefined {
    const typed = this.contexts.get(id)?.split('\0') ?? [];
    const shape = this.shapes[Number(typed.shift() ?? -1)];
    return shape && { shape, typed };
  }

  open(tag: SaxesTagNS): void {
    if (tag.uri === XBRLDI) this.inMember = true;
  }

  /** Takes an element that ends inside a context or a unit, or that element itself. */
  close(tag: SaxesTagNS, text: string, at: XmlCursor): void {
    const { current } = this;
    if (tag.uri === XBRLDI) this.addDimension(tag, text, at);
    else if (this.inMember) current.measures += text;
    else if (tag.uri !== XBRLI || tag.local === 'startDate') this.addOtherContent(tag, text, at);
    else if (tag.local === 'identifier') current.shape.entity = text.trim();
    else if (tag.local === 'instant' || tag.local === 'endDate') current.shape.date = text.trim();
    else if (tag.local === 'measure') current.measures += `*${localName(text.trim())}`;
    else if (tag.local === 'unitNumerator') current.measures += '/';
    else if (at.depth === 1) this.finish(tag, at);
    requireWithin('valueBytes', current.measures.length, this.file);
    requireWithin('dimensions', current.shape.dimensions.length, this.file);
  }

  private nameOf(filed: string, tag: SaxesTagNS, at: XmlCursor): XmlName & { number: number } {
    const uri = at.namespaceOf(filed, tag);
    const names = this.names.get(uri) ?? new Map<string, XmlName & { number: number }>();
    let name = names.get(filed);
    if (!name) {
      name = { filed: detached(filed), expanded: detached(`{${uri}}${localName(filed)}`), number: this.nameCount++ };
      this.names.set(detached(uri), names.set(name.filed, name));
    }
    return name;
  }

  /** Whatever else sets a context apart counts as a typed dimension, so that its facts pass for no other's. */
  private addOtherContent(tag: SaxesTagNS, text: string, at: XmlCursor): void {
    const { current } = this;
    const name = this.nameOf(tag.name, tag, at);
    current.typed.push(text.trim());
    current.key += `${name.number},`;
    current.shape.dimensions.push({ name, member: null });
  }

  private addDimension(tag: SaxesTagNS, text: string, at: XmlCursor): void {
    const { current } = this;
    const dimension = attribute(tag, 'dimension')?.trim();
    if (!dimension) throw at.fault(`<${tag.name}> names no dimension`);
    const name = this.nameOf(dimension, tag, at);
    const member = tag.local === 'typedMember' ? null : this.nameOf(text.trim(), tag, at);
    if (!member) current.typed.push((current.measures + text).trim());
    this.inMember = false;
    current.measures = '';
    current.key += `${name.number}=${member?.number},`;
    current.shape.dimensions.push({ name, member });
  }

  private finish(tag: SaxesTagNS, at: XmlCursor): void {
    const { shape, typed, measures } = this.current;
    const key = `${this.current.key}${shape.date} ${shape.entity}`;
    this.current = XmlContexts.blank();
    const id = detached(attribute(tag, 'id')?.trim() ?? '');
    const known = tag.local === 'unit' ? this.units : this.contexts;
    if (known.has(id)) throw at.fault(`two ${tag.local}s have the id "${id}"`);
    if (tag.local === 'unit') known.set(id, detached(measures.slice(1).replace('/*', '/')));
    else {
      let number = this.shapeNumbers.get(key);
      if (number === undefined) {
        number = this.shapes.push({ ...shape, entity: detached(shape.entity), date: detached(shape.date) }) - 1;
        this.shapeNumbers.set(detached(key), number);
        requireWithin('factKinds', this.shapes.length, this.file);
      }
      known.set(id, [number, ...typed].join('\0'));
    }
    requireWithin('contexts', known.size, this.file);
  }
}
