import { SaxesParser } from 'saxes';
import { isObject } from '../../base/json.js';
import { localName } from '../../base/names.js';

export type Field = [name: string, value: string];

export interface ReceiptFields {
  format: 'xml' | 'json' | 'text' | 'not_read';
  /** The top level only: a status further down may belong to a single rule. */
  fields: Field[];
}

export const NOT_READ: ReceiptFields = { format: 'not_read', fields: [] };

export function receiptFields(text: string): ReceiptFields {
  if (text.startsWith('<')) return xmlFields(text);
  if (/^[{[]/.test(text)) return jsonFields(text);
  const fields = text.split(/[\r\n]+/).flatMap((line): Field[] => {
    const [, name, value] = /^([A-Za-z][\w -]{0,40}):(.+)$/.exec(line) ?? [];
    return name && value ? [[name, value]] : [];
  });
  return { format: 'text', fields };
}

function jsonFields(text: string): ReceiptFields {
  try {
    const value: unknown = JSON.parse(text);
    const entries = isObject(value) ? Object.entries(value) : [];
    return { format: 'json', fields: entries.filter((entry): entry is Field => typeof entry[1] === 'string') };
  } catch (error) {
    if (error instanceof SyntaxError) return NOT_READ;
    throw error;
  }
}

function xmlFields(text: string): ReceiptFields {
  const fields: Field[] = [];
  const parser = new SaxesParser();
  let depth = 0;
  let content = '';
  let isLeaf = false;
  let readable = true;
  parser.on('error', () => (readable = false));
  parser.on('doctype', () => (readable = false));
  parser.on('text', (part) => (content += part));
  parser.on('cdata', (part) => (content += part));
  parser.on('opentag', ({ attributes }) => {
    if (depth === 0) for (const [name, value] of Object.entries(attributes)) fields.push([localName(name), value]);
    depth++;
    content = '';
    isLeaf = true;
  });
  parser.on('closetag', ({ name }) => {
    if (depth === 2 && isLeaf) fields.push([localName(name), content]);
    depth--;
    isLeaf = false;
  });
  parser.write(text).close();
  return readable ? { format: 'xml', fields } : NOT_READ;
}
