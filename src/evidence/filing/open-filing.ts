import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { EvidenceError, messageOf } from '../../base/errors.js';
import { requireWithin } from '../../base/limits.js';
import { listed } from '../../base/wording.js';
import { openCsvPackage } from './csv-package.js';
import { type Filing, unreadable } from './filing.js';
import { withQuickCount } from './quick-count.js';
import { openXmlInstance } from './xml-instance.js';
import { openZip, type ZipFile, type ZipMember } from './zip-file.js';

async function headOf(path: string): Promise<{ head: Buffer; size: number }> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(4), 0, 4, 0);
    return { head: buffer.subarray(0, bytesRead), size: (await file.stat()).size };
  } finally {
    await file.close();
  }
}

function reportsIn(members: ZipMember[]): ZipMember[] {
  const outside = members.filter((member) => !/(^|\/)META-INF\//i.test(member.name));
  const csv = outside.filter((member) => /(^|\/)reports\/[^/]+\.json$|^report\.json$/i.test(member.name));
  const xml = outside.filter((member) => /\.(xbrl|xml)$/i.test(member.name));
  if (csv.length + xml.length > 0) return [...csv, ...xml];
  return outside.length === 1 ? outside : [];
}

async function openZipped(zip: ZipFile, name: string): Promise<Filing> {
  const unpacked = zip.members.reduce((sum, member) => sum + member.size, 0);
  requireWithin('filingBytes', unpacked, name);
  const [report, ...others] = reportsIn(zip.members);
  const inner = zip.members.filter((member) => /\.zip$/i.test(member.name)).map((member) => member.name);
  if (inner.length > 0 && (!report || inner.includes(report.name)))
    throw unreadable(name, `the ZIP holds a ZIP (${listed(inner)}) and no report. Unpack it, and name the inner file`);
  if (!report) throw unreadable(name, 'the ZIP holds neither reports/report.json nor an XBRL instance');
  if (others.length > 0) {
    const names = listed([report, ...others].map((member) => member.name));
    throw unreadable(name, `the ZIP holds several reports (${names}), and a filing is one`);
  }
  const filing = /\.json$/i.test(report.name)
    ? withQuickCount(await openCsvPackage(name, report, zip.members), zip.members)
    : withQuickCount(await openXmlInstance({ name, file: report.name, open: report.open }), [report]);
  return { ...filing, close: zip.close };
}

/** Opens a report package, an XBRL instance or a zipped instance, told apart by content. `name` is for messages. */
export async function openFiling(path: string, name: string): Promise<Filing> {
  let zip: ZipFile | undefined;
  try {
    const { head, size } = await headOf(path);
    if (size === 0) throw unreadable(name, 'the file is empty');
    requireWithin('filingBytes', size, name);
    if (head.toString('latin1', 0, 2) !== 'PK') {
      const file = { name, size, open: () => createReadStream(path) };
      return withQuickCount(await openXmlInstance({ ...file, file: name }), [file]);
    }
    zip = await openZip(path, name);
    return await openZipped(zip, name);
  } catch (cause) {
    zip?.close();
    throw cause instanceof EvidenceError ? cause : unreadable(name, `it cannot be opened (${messageOf(cause)})`, cause);
  }
}
