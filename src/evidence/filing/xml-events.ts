import { SaxesParser, type SaxesTagNS } from 'saxes';
import { EvidenceError, messageOf } from '../../base/errors.js';
import { limitExceeded, limitOf } from '../../base/limits.js';
import { unreadable } from './filing.js';
import { EncodingFault, strictText } from './strict-text.js';
import type { XmlCursor } from './xml-cursor.js';
import { shareNamespaces, XBRLI } from './xml-names.js';
import { ZipFault } from './zip-file.js';

export interface XmlSource {
  /** The filing's name. */
  name: string;
  /** The instance's own name, which differs when it is zipped. */
  file: string;
  open(): AsyncIterable<Buffer>;
}

export interface XmlHandler {
  open(tag: SaxesTagNS, at: XmlCursor): void;
  close(tag: SaxesTagNS, text: string, at: XmlCursor): void;
  /** Ends the reading early. */
  done?(): boolean;
}

/** Streams the elements inside the `xbrl` element, which may lie in a supervisor's envelope. */
export async function readXmlEvents(source: XmlSource, handler: XmlHandler): Promise<void> {
  const parser = new SaxesParser({ xmlns: true });
  const file = source.file === source.name ? source.name : `${source.name}, ${source.file}`;
  const [mostText, mostDepth] = [limitOf('valueBytes'), limitOf('xmlDepth')];
  let [depth, rootDepth, instances] = [0, 0, 0];
  /** The characters since the last start tag. */
  let quiet = 0;
  let [root, text] = ['', ''];
  const at: XmlCursor = {
    depth: 0,
    line: 1,
    fault: (problem) => unreadable(`${file}, line ${parser.line}`, problem),
    namespaceOf: (prefix, tag) => tag.ns[prefix] ?? parser.resolve(prefix),
  };
  const addText = (more: string): void => {
    text += more;
    if (text.length > mostText) throw limitExceeded('valueBytes', `${file}, line ${at.line},`);
  };
  // With a seventh handler V8 would keep the parser as a dictionary, and parse more slowly.
  parser.on('doctype', () => {
    throw at.fault('it has a DOCTYPE, which no filing needs and which is never read');
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentagstart', () => {
    // A line break that ends the name has already been counted.
    at.line = parser.column === 0 ? parser.line - 1 : parser.line;
  });
  parser.on('opentag', (tag) => {
    text = '';
    quiet = 0;
    root ||= tag.name;
    if (++depth > mostDepth) throw limitExceeded('xmlDepth', `${file}, line ${at.line},`);
    at.depth = depth - rootDepth;
    if (rootDepth > 0) handler.open(tag, at);
    else if (tag.local === 'xbrl' && tag.uri === XBRLI) {
      if (++instances > 1) throw at.fault('a second XBRL instance begins, and a filing is one');
      rootDepth = depth;
      shareNamespaces(tag);
    }
  });
  parser.on('closetag', (tag) => {
    at.depth = depth - rootDepth;
    if (depth-- === rootDepth) rootDepth = 0;
    else if (rootDepth > 0) handler.close(tag, text, at);
    text = '';
  });
  try {
    for await (const chunk of strictText(source.open())) {
      // The parser holds a tag or text until it ends, so its size is watched from outside.
      quiet += chunk.length;
      if (quiet > 2 * mostText) throw limitExceeded('valueBytes', `${file}, line ${at.line},`);
      parser.write(chunk);
      if (handler.done?.()) return;
    }
    parser.close();
  } catch (cause) {
    if (cause instanceof EvidenceError) throw cause;
    if (cause instanceof EncodingFault) throw unreadable(`${file}, line ${cause.lines + 1}`, cause.message, cause);
    if (cause instanceof ZipFault) throw unreadable(file, cause.message, cause);
    const problem = messageOf(cause).replace(/^\d+:\d+: /, '');
    const summary = root ? 'the XML is broken' : 'it is neither a ZIP nor XML';
    throw unreadable(`${file}, line ${parser.line}, column ${parser.column}`, `${summary}: ${problem}`, cause);
  }
  if (instances === 0) throw unreadable(file, `its root is <${root}>, and it holds no XBRL instance`);
}
