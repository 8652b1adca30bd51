import type { SaxesTagNS } from 'saxes';
import { remembered } from '../../base/collections.js';
import { requireWithin } from '../../base/limits.js';
import { localName } from '../../base/names.js';
import type { XmlCursor } from './xml-cursor.js';
import { attribute, detached, type NumberedName, XBRLDI, XBRLI, type XmlName, XmlNames } from './xml-names.js';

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

/** A context or a unit whose end has not come yet. */
interface Definition extends ContextShape {
  typed: string[];
  /** The codes of its dimensions and members. */
  key: string;
  /** A unit's measures, or the text so far inside a typed member. */
  text: string;
}

const blank = (): Definition => ({ entity: '', date: '', dimensions: [], typed: [], key: '', text: '' });

/** The contexts and units of an instance. There is nearly one context per fact, so none is kept as an object. */
export class XmlContexts {
  readonly shapes: ContextShape[] = [];
  readonly units = new Map<string, string>();
  /** Each context's position in the lists below. */
  private readonly positions = new Map<string, number>();
  private readonly idAt: string[] = [];
  private readonly shapeAt: ContextShape[] = [];
  /** Its typed values, joined by a character that XML cannot hold. */
  private readonly typedAt: string[] = [];
  /** By date and entity, then by key. */
  private readonly known = new Map<string, Map<string, ContextShape>>();
  private latest: { entity: string; date: string; shapes: Map<string, ContextShape> } | undefined;
  private readonly names = new XmlNames();
  private lastAsked = 0;
  private inMember = false;
  private current = blank();
  private readonly file: string;

  constructor(file: string) {
    this.file = file;
  }

  get(id: string): Context | undefined {
    // Facts mostly come in the order of their contexts, and a look into a map of millions misses the processor's cache.
    const position = this.idAt[this.lastAsked + 1] === id ? this.lastAsked + 1 : this.positions.get(id);
    if (position === undefined) return undefined;
    this.lastAsked = position;
    const shape = this.shapeAt[position];
    const typed = this.typedAt[position] ?? '';
    return shape && { shape, typed: typed.includes('\0') ? typed.split('\0') : [typed] };
  }

  open(tag: SaxesTagNS): void {
    if (tag.uri === XBRLDI) this.inMember = true;
  }

  /** Takes an element that ends inside a context or a unit, or that element itself. */
  close(tag: SaxesTagNS, text: string, at: XmlCursor): void {
    const { uri, local } = tag;
    if (at.depth === 1) this.finish(tag, at);
    else if (uri === XBRLDI) this.addMember(tag, text, at);
    else if (this.inMember) this.addText(text);
    // Whatever else sets a context apart counts as a typed dimension, so that its facts pass for no other's.
    else if (uri !== XBRLI || local === 'startDate') this.addDimension(this.names.resolve(tag.name, tag, at), text);
    else if (local === 'identifier') this.current.entity = text.trim();
    else if (local === 'instant' || local === 'endDate') this.current.date = text.trim();
    else if (local === 'measure') this.addText(`*${localName(text.trim())}`);
    else if (local === 'unitNumerator') this.addText('/');
  }

  private addText(text: string): void {
    this.current.text += text;
    requireWithin('valueBytes', this.current.text.length, this.file);
  }

  private addMember(tag: SaxesTagNS, text: string, at: XmlCursor): void {
    const dimension = attribute(tag, 'dimension')?.trim();
    if (!dimension) throw at.fault(`<${tag.name}> names no dimension`);
    const name = this.names.resolve(dimension, tag, at);
    const isTyped = tag.local === 'typedMember';
    this.addDimension(name, isTyped ? this.current.text + text : this.names.resolve(text.trim(), tag, at));
    this.inMember = false;
    this.current.text = '';
  }

  private addDimension(name: NumberedName, value: NumberedName | string): void {
    const { current } = this;
    const member = typeof value === 'string' ? null : value;
    if (typeof value === 'string') current.typed.push(value.trim());
    current.key += name.code + (member?.code ?? ',');
    requireWithin('dimensions', current.dimensions.push({ name, member }), this.file);
  }

  private finish(tag: SaxesTagNS, at: XmlCursor): void {
    const definition = this.current;
    this.current = blank();
    const id = detached(attribute(tag, 'id')?.trim() ?? '');
    const known = tag.local === 'unit' ? this.units : this.positions;
    if (known.has(id)) throw at.fault(`two ${tag.local}s have the id "${id}"`);
    if (tag.local === 'unit') this.units.set(id, detached(definition.text.slice(1).replace('/*', '/')));
    else this.addContext(id, definition);
    requireWithin('contexts', known.size, this.file);
  }

  private addContext(id: string, definition: Definition): void {
    const typed = definition.typed.join('\0');
    // The contexts of one open row come together, and share one text.
    const previous = this.typedAt.at(-1);
    this.positions.set(id, this.shapeAt.length);
    this.idAt.push(id);
    this.shapeAt.push(this.shapeOf(definition));
    this.typedAt.push(typed === previous ? previous : detached(typed));
  }

  private shapeOf(definition: Definition): ContextShape {
    if (this.latest?.entity !== definition.entity || this.latest.date !== definition.date) {
      const [entity, date] = [detached(definition.entity), detached(definition.date)];
      this.latest = { entity, date, shapes: remembered(this.known, `${date}\0${entity}`, () => new Map()) };
    }
    const { entity, date, shapes } = this.latest;
    return remembered(shapes, definition.key, () => {
      const shape = { entity, date, dimensions: definition.dimensions };
      requireWithin('factKinds', this.shapes.push(shape), this.file);
      return shape;
    });
  }
}
