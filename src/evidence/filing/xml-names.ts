import type { SaxesTagNS } from 'saxes';
import { remembered } from '../../base/collections.js';
import { localName } from '../../base/names.js';
import type { XmlCursor } from './xml-cursor.js';

export const XBRLI = 'http://www.xbrl.org/2003/instance';
export const XBRLDI = 'http://xbrl.org/2006/xbrldi';
export const LINK = 'http://www.xbrl.org/2003/linkbase';
export const INDICATORS = 'http://www.eurofiling.info/xbrl/ext/filing-indicators';

/** A QName as filed, and as `{namespace}local` for comparing. */
export interface XmlName {
  filed: string;
  expanded: string;
}

export interface NumberedName extends XmlName {
  /** Short, and the same wherever the name is spelled alike and means the same. */
  code: string;
}

export function prefixOf(qname: string): string {
  return qname.slice(0, Math.max(qname.indexOf(':'), 0));
}

/** A slice of the parser's buffer would keep the whole buffer alive. V8 copies the shortest ones anyway. */
export function detached(text: string): string {
  return text.length < 13 ? text : Buffer.from(text).toString();
}

/** Every element's namespace is compared with the constants above, which is quick only if it is the very same string. */
export function shareNamespaces({ ns }: SaxesTagNS): void {
  for (const [prefix, uri] of Object.entries(ns))
    ns[prefix] = [XBRLI, XBRLDI, LINK, INDICATORS].find((known) => known === uri) ?? detached(uri);
}

export function attribute(tag: SaxesTagNS, local: string): string | undefined {
  return (tag.attributes[local] ?? Object.values(tag.attributes).find((found) => found.local === local))?.value;
}

/** The dimensions and members of an instance, each kept once. */
export class XmlNames {
  private readonly byMeaning = new Map<string, NumberedName>();
  /** What each spelling meant last. A prefix can be declared again at any element. */
  private readonly latest = new Map<string, { prefix: string; uri: string | undefined; name: NumberedName }>();

  resolve(qname: string, tag: SaxesTagNS, at: XmlCursor): NumberedName {
    const known = this.latest.get(qname);
    if (known && at.namespaceOf(known.prefix, tag) === known.uri) return known.name;
    const filed = detached(qname);
    const prefix = prefixOf(filed);
    const uri = at.namespaceOf(prefix, tag);
    if (uri === undefined && prefix) throw at.fault(`the prefix of ${filed} is not declared`);
    const expanded = detached(`{${uri ?? ''}}${localName(filed)}`);
    const code = `${this.byMeaning.size.toString(36)},`;
    const name = remembered(this.byMeaning, `${filed}\0${expanded}`, () => ({ filed, expanded, code }));
    this.latest.set(filed, { prefix, uri, name });
    return name;
  }
}
