import { SaxesParser } from 'saxes';
import { addTo, groupsOf } from '../../base/collections.js';
import { localName } from '../../base/names.js';
import { decodeText } from '../../base/text.js';

/** A locator, resource or arc. Its name and its attributes' names have no prefix. */
export interface LinkElement {
  name: string;
  attributes: Record<string, string | undefined>;
  /** All the text within it, with single spaces. */
  text: string;
}

/** An arc, and the element to which it leads. */
export interface Relation {
  arc: LinkElement;
  to: LinkElement;
}

export interface Linkbase {
  /** Each prefix that the root declares. */
  namespaces: Map<string, string>;
  elements: LinkElement[];
  /** The arcs that leave an element, by their `order`. */
  from(element: LinkElement): Relation[];
}

const ROOT_DEPTH = 1;
const LINK_DEPTH = 2;
const ELEMENT_DEPTH = 3;

function parseLinks(bytes: Buffer): { namespaces: Map<string, string>; links: LinkElement[][] } {
  const namespaces = new Map<string, string>();
  const links: LinkElement[][] = [];
  const parser = new SaxesParser();
  let depth = 0;
  let open: LinkElement | undefined;
  parser.on('opentag', (tag) => {
    depth++;
    if (depth === ROOT_DEPTH)
      for (const [name, uri] of Object.entries(tag.attributes)) namespaces.set(localName(name), uri);
    if (depth === LINK_DEPTH) links.push([]);
    if (depth > ELEMENT_DEPTH && open) open.text += ' ';
    if (depth !== ELEMENT_DEPTH) return;
    open = { name: localName(tag.name), attributes: {}, text: '' };
    for (const name in tag.attributes) open.attributes[localName(name)] = tag.attributes[name];
    links.at(-1)?.push(open);
  });
  const addText = (text: string): void => {
    if (open) open.text += text;
  };
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    if (depth-- !== ELEMENT_DEPTH || !open) return;
    open.text = open.text.replace(/\s+/g, ' ').trim();
    open = undefined;
  });
  parser.write(decodeText(bytes)).close();
  return { namespaces, links };
}

/** Throws if the XML is broken. An `xlink:label` counts only within its own link. */
export function parseLinkbase(bytes: Buffer): Linkbase {
  const { namespaces, links } = parseLinks(bytes);
  const relations = new Map<LinkElement, Relation[]>();
  const orderOf = (arc: LinkElement): number => Number(arc.attributes.order ?? 1);
  for (const link of links) {
    const byLabel = groupsOf(link, ({ attributes }) => attributes.label);
    const arcs = link.filter(({ attributes }) => attributes.from && attributes.to && attributes.use !== 'prohibited');
    for (const arc of arcs.sort((a, b) => orderOf(a) - orderOf(b)))
      for (const from of byLabel.get(arc.attributes.from) ?? [])
        for (const to of byLabel.get(arc.attributes.to) ?? []) addTo(relations, from, { arc, to });
  }
  return { namespaces, elements: links.flat(), from: (element) => relations.get(element) ?? [] };
}

/** The English labels whose role ends in `role`, by the id of what they label. */
export function labelsOf(linkbase: Linkbase | undefined, role: 'label' | 'verboseLabel' | 'rc-code') {
  const labels = new Map<string, string>();
  for (const locator of linkbase?.elements ?? []) {
    const id = locator.attributes.href?.split('#')[1];
    if (!id) continue;
    for (const { to } of linkbase?.from(locator) ?? []) {
      const { role: own = '/label', lang = 'en' } = to.attributes;
      if (own.endsWith(`/${role}`) && /^en\b/i.test(lang) && to.text) labels.set(id, to.text);
    }
  }
  return labels;
}
