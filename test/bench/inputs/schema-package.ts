import { join } from 'node:path';
import { run } from '../../interop/servers/processes.js';
import { RELEASE, type SyntheticTable } from '../../support/synthetic-filing.js';
import { EBA_DICTIONARY, writeFiles } from './submission.js';

const IMPORTS = {
  'http://www.xbrl.org/2003/instance': 'http://www.xbrl.org/2003/xbrl-instance-2003-12-31.xsd',
  'http://xbrl.org/2005/xbrldt': 'http://www.xbrl.org/2005/xbrldt-2005.xsd',
  'http://www.eurofiling.info/xbrl/ext/filing-indicators':
    'http://www.eurofiling.info/eu/fr/xbrl/ext/filing-indicators.xsd',
};

function schema(name: string, parts: string[], imports: Record<string, string> = IMPORTS): string {
  const imported = Object.entries(imports).map(([uri, url]) => `<import namespace="${uri}" schemaLocation="${url}"/>`);
  return `<schema xmlns="http://www.w3.org/2001/XMLSchema" xmlns:xbrli="http://www.xbrl.org/2003/instance"
    xmlns:xbrldt="http://xbrl.org/2005/xbrldt" targetNamespace="${EBA_DICTIONARY}${name}"
    elementFormDefault="qualified">${[...imported, ...parts].join('\n')}</schema>`;
}

const item = (name: string, type: string, rest: string) =>
  `<element id="${name}" name="${name}" type="xbrli:${type}ItemType" xbrli:periodType="instant" ${rest}/>`;

/** A taxonomy package that declares the filing's metric, dimensions and members. With no linkbases, it loads at once. */
export async function writeSchemaPackage(folder: string, tables: SyntheticTable[]): Promise<string> {
  const [anItem, aDimension] = ['substitutionGroup="xbrli:item"', 'substitutionGroup="xbrldt:dimensionItem"'];
  const members = tables.flatMap(({ cells }) => cells.map(({ member }) => member.replace(/^.*:/, '')));
  const dictionaries = {
    met: [item('qMET', 'monetary', anItem)],
    qTP: members.map((member) => item(member, 'string', `${anItem} abstract="true"`)),
    typ: ['<element id="ID" name="ID" type="string"/>'],
    dim: [
      item('qACK', 'string', `${aDimension} abstract="true"`),
      item('qINC', 'string', `${aDimension} abstract="true" xbrldt:typedDomainRef="typ.xsd#ID"`),
    ],
  };
  const imports = Object.keys(dictionaries).map((name) => [EBA_DICTIONARY + name, `${name}.xsd`]);
  writeFiles(join(folder, 'schemas'), {
    ...Object.fromEntries(
      Object.entries(dictionaries).map(([name, parts]) => [`mod/${name}.xsd`, schema(name, parts)]),
    ),
    'mod/corep_syn.xsd': schema('mod', [], Object.fromEntries(imports)),
    'META-INF/taxonomyPackage.xml': `<taxonomyPackage xmlns="http://xbrl.org/2016/taxonomy-package" xml:lang="en">
      <identifier>http://${RELEASE}</identifier></taxonomyPackage>`,
    'META-INF/catalog.xml': `<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">
      <rewriteURI uriStartString="http://${RELEASE}/" rewritePrefix="../"/></catalog>`,
  });
  await run('zip', ['-qr', 'schemas.zip', 'schemas'], { cwd: folder });
  return join(folder, 'schemas.zip');
}
