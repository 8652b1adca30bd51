import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { businessDefinition } from '../../../../src/evidence/catalog/business-definition.js';
import { glossaryDocument } from '../../../../src/evidence/catalog/catalog.js';
import { plainText } from '../../../../src/evidence/catalog/plain-text.js';
import { schemaProblems } from '../../../../src/format/schemas.js';
import { catalogOf, codes, GLOSSARY_CSV, MART, pathOf, tableReply, tag, termReply } from './samples.js';

const path = pathOf({ [MART]: ['cet1'] });
const define = (glossary: unknown[], term: string | null) => businessDefinition(catalogOf({ glossary }), path, term);
const tagged = (...names: string[]) =>
  tableReply(MART, { CET1: names.map((name) => tag(name, 'Confirmed', 'Glossary')) });

describe('a definition from the CSV export', () => {
  it('has its text, references, related terms, status, owners and member', () => {
    expect(define([GLOSSARY_CSV], 'COREP.own-funds."C 01.00".cet1')).toEqual({
      definition: {
        lookup: 'found',
        linked_by: 'mapping',
        term: 'COREP.own-funds."C 01.00".cet1',
        display_name: 'Common Equity Tier 1',
        text: "Items & deductions\nIt's net.",
        synonyms: ['CET1', 'core capital'],
        legal_references: [{ name: 'CRR Article 50', url: 'https://law.example/crr#50' }],
        related_terms: [{ term: 'COREP.own-funds', relation: 'synonym' }],
        status: 'Approved',
        owners: [
          { name: 'steward', display_name: null, type: 'user', inherited: null },
          { name: 'finance', display_name: null, type: 'team', inherited: null },
        ],
        version: null,
        updated_at: null,
        candidates: [],
        member: 'data/sources/glossary-0.csv',
      },
      gaps: [],
      findings: [],
    });
    expect(schemaProblems('glossary', glossaryDocument(catalogOf({ glossary: [GLOSSARY_CSV] })))).toEqual([]);
  });

  it.each(['cet1', 'CET1', 'COREP.own-funds.C 01.00.cet1', '"C 01.00".cet1'])('is found when typed as %s', (name) => {
    expect(define([GLOSSARY_CSV], name).definition.display_name).toBe('Common Equity Tier 1');
  });

  it('takes the glossary of a root term from its children, and then refuses another glossary', () => {
    expect(define([GLOSSARY_CSV], 'own-funds').definition.term).toBe('COREP.own-funds');
    expect(define([GLOSSARY_CSV], 'FINREP.own-funds').definition.lookup).toBe('not_found');
  });

  it('matches a root term under any one glossary name where the export reveals none', () => {
    const flat = 'parent,name*,description\n,cet1,Core capital\n';
    expect(define([flat], 'EBA-COREP-Glossary.cet1').definition).toMatchObject({ term: 'cet1', text: 'Core capital' });
    expect(define([flat], 'EBA.leverage.cet1').definition.lookup).toBe('not_found');
  });

  it('does not mistake a parent typed without its glossary for a glossary', () => {
    const { terms } = glossaryDocument(
      catalogOf({ glossary: ['parent,name,description\n,capital,A\ncapital,cet1,B\n'] }),
    );
    expect(terms).toMatchObject([
      { term: 'capital', glossary: null },
      { term: 'capital.cet1', glossary: null },
    ]);
  });

  it('reads the owner and status of older exports, and references without addresses', () => {
    const old =
      'name*,description,references,owner,status\ncet1,Core,Art. 26;Art. 50;https://law.example,team;finance,Draft';
    const { definition, findings } = define([old], 'cet1');
    expect(definition.owners).toMatchObject([{ name: 'finance', type: 'team' }]);
    expect(definition.legal_references).toEqual([
      { name: 'Art. 26', url: null },
      { name: 'Art. 50', url: 'https://law.example' },
    ]);
    expect(codes(findings)).toEqual(['TERM_NOT_APPROVED']);
  });

  it.each(['DRAFT.', 'In\u00a0Review', 'Ｄｒａｆｔ'])('is not approved with the status typed as %s', (status) => {
    expect(codes(define([`name,description,status\na,A,${status}`], 'a').findings)).toEqual(['TERM_NOT_APPROVED']);
  });

  it.each(['windows-1252', 'utf-16'])('reads a sheet saved in %s with semicolons and a title', (encoding) => {
    const sheet = 'Glossary 2026;;\r\n;;\r\nTerm;Definition;Synonyms\r\ncet1;Kernkapital in €;"a;b"\r\n';
    const { definition } = define([iconv.encode(sheet, encoding)], 'cet1');
    expect(definition).toMatchObject({ text: 'Kernkapital in €', synonyms: ['a', 'b'] });
  });
});

describe('the link from a column to its term', () => {
  const terms = [termReply('COREP.cet1'), termReply('FINREP.cet1')];

  it("prefers the mapping's term to the column's tag", () => {
    const glossary = [terms, tagged('FINREP.cet1')];
    expect(define(glossary, 'COREP.cet1').definition).toMatchObject({ linked_by: 'mapping', term: 'COREP.cet1' });
    expect(define(glossary, null).definition).toMatchObject({ linked_by: 'column_tag', text: 'About FINREP.cet1' });
  });

  it('tells "not supplied", "not linked" and "not found" apart', () => {
    const outcomes = [define([], 'COREP.at1'), define([terms], null), define([terms], 'COREP.at1')];
    expect(outcomes.map(({ definition, gaps }) => [definition.lookup, definition.text, codes(gaps)])).toEqual([
      ['not_supplied', null, []],
      ['not_linked', null, ['TERM_NOT_LINKED']],
      ['not_found', null, ['TERM_NOT_FOUND']],
    ]);
  });

  it('never chooses between two terms, two tags or two wordings', () => {
    const reworded = termReply('COREP.cet1', { description: 'Something else' });
    for (const { definition, gaps } of [
      define([terms], 'cet1'),
      define([terms, tagged('COREP.cet1', 'FINREP.cet1')], null),
      define([terms, reworded], 'COREP.cet1'),
    ]) {
      expect([definition.lookup, definition.text, definition.candidates.length]).toEqual(['ambiguous', null, 2]);
      expect(codes(gaps)).toEqual(['TERM_AMBIGUOUS']);
    }
    expect(define([terms, terms], 'COREP.cet1').definition.lookup).toBe('found');
  });

  it('uses neither a suggested tag, a near name for a tag, nor a deleted term', () => {
    const suggested = tableReply(MART, { cet1: [tag('COREP.cet1', 'Suggested', 'Glossary')] });
    expect(define([terms, suggested], null).definition.lookup).toBe('not_linked');
    expect(define([termReply('Old.COREP.cet1'), tagged('COREP.cet1')], null).definition.lookup).toBe('not_found');
    expect(define([termReply('COREP.cet1', { deleted: true })], 'cet1').definition.lookup).toBe('not_found');
  });

  it('follows the tag of a mart that is missing from the lineage', () => {
    const catalog = catalogOf({ glossary: [terms, tagged('COREP.cet1')] });
    expect(businessDefinition(catalog, { ...path, tables: [] }, null).definition.term).toBe('COREP.cet1');
  });

  it('has a gap where the term says nothing', () => {
    expect(codes(define([termReply('A.b', { description: '<p></p>' })], 'A.b').gaps)).toEqual(['TERM_WITHOUT_TEXT']);
  });
});

describe('the glossary as a whole', () => {
  it('has a gap until every page of a saved list is there', () => {
    const pages = ['A.x', 'A.y'].map((name) => ({ data: [termReply(name)], paging: { total: 2 } }));
    expect(codes(catalogOf({ glossary: [pages[0]] }).gaps)).toEqual(['GLOSSARY_INCOMPLETE']);
    expect(catalogOf({ glossary: pages }).gaps).toEqual([]);
  });

  it('has a gap where it is supplied but empty', () => {
    expect(codes(catalogOf({ glossary: ['name,description\n'] }).gaps)).toEqual(['GLOSSARY_EMPTY']);
    expect(glossaryDocument(catalogOf({}))).toMatchObject({ status: 'not_supplied', gaps: [] });
  });

  it('keeps comparisons, exponents and struck-out words in a description', () => {
    const text = 'a <b and c> d, 10<sup>3</sup>, <s>old</s>';
    expect(plainText(`<p class="x">${text} <a href="/x">link</a> &lt;p&gt;<br/></p>`)).toBe(`${text} link <p>`);
  });
});
