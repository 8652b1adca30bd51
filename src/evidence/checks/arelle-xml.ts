import { SaxesParser } from 'saxes';
import { EvidenceError } from '../../base/errors.js';
import type { JsonObject } from '../../base/json.js';

interface Entry {
  code?: string;
  level?: string;
  refs: { href?: string; sourceLine?: number; properties: (string | undefined)[][] }[];
  message: { text: string };
}

export function isXmlLog(head: string): boolean {
  return /^(?:<\?xml[^>]*>\s*)?<log\s*\/?>/.test(head);
}

/** The logs of an XML file in the layout of Arelle's JSON log. Each run appends a whole document. */
export function logsOfXml(name: string, xml: string, removed: Set<string>): JsonObject[] {
  const logs: { log: Entry[] }[] = [];
  const parser = new SaxesParser({ fragment: true, xmlns: false });
  let inMessage = false;
  const current = () => logs.at(-1)?.log.at(-1);
  const addText = (text: string) => {
    const entry = current();
    if (inMessage && entry) entry.message.text += text;
  };
  parser.on('opentag', ({ name: tag, attributes }) => {
    const { code, level, href, sourceLine } = attributes;
    inMessage = tag === 'message';
    if (inMessage && Object.keys(attributes).length > 0) removed.add('log[].message.args');
    if (tag === 'log') logs.push({ log: [] });
    if (tag === 'entry') logs.at(-1)?.log.push({ code, level, refs: [], message: { text: '' } });
    if (tag === 'property') current()?.refs.at(-1)?.properties.push([attributes.name, attributes.value]);
    if (tag === 'ref') {
      const line = /^\d{1,9}$/.test(sourceLine ?? '') ? Number(sourceLine) : undefined;
      current()?.refs.push({ href, sourceLine: line, properties: [] });
    }
  });
  parser.on('closetag', () => {
    inMessage = false;
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('error', (cause) => {
    const message = `${name} is not well-formed XML at line ${parser.line}. Supply the whole log as Arelle wrote it.`;
    throw new EvidenceError('INPUT_UNREADABLE', message, { cause });
  });
  parser.write(xml.replace(/<\?xml[^>\n]{0,200}>/g, '')).close();
  return logs;
}
