import type { SaxesTagNS } from 'saxes';
import { distinct, remembered } from '../../base/collections.js';
import { requireWithin } from '../../base/limits.js';
import { listed } from '../../base/wording.js';
import type { Series } from '../../format/bundle-info.js';
import type { TaxonomyExtract } from '../../format/generated/types.js';
import { type Gap, gap } from '../../format/notices.js';
import { type FactSink, type Filing, type FilingContent, isTrue, templateNotDeclared } from './filing.js';
import { XmlCells, type XmlPlacing } from './xml-cells.js';
import { type Context, type ContextShape, XmlContexts } from './xml-contexts.js';
import type { XmlCursor } from './xml-cursor.js';
import { readXmlEvents, type XmlHandler, type XmlSource } from './xml-events.js';
import { attribute, detached, INDICATORS, LINK, XBRLI } from './xml-names.js';

function lackingGaps(tables: string[]): Gap[] {
  const message = `The taxonomy lacks ${listed(tables)}, which the filing declares. A fact may also lie in a cell of those tables.`;
  const remedy = "Supply the whole taxonomy of the filing's release.";
  return tables.length > 0 ? [gap('TAXONOMY_LACKS_TABLE', 'taxonomy', message, remedy)] : [];
}

/** Reads facts as they come. If one comes before its context, unit or filing indicator, a second pass reads them. */
class InstanceReader implements XmlHandler {
  needsSecondPass = false;
  private firstPass = true;
  private inDefinition = false;
  private openFact: SaxesTagNS | undefined;
  private facts = 0;
  private last: { local: string; uri: string; unit: string | null; decimals: string | null; key: string } | undefined;
  private readonly indicators = new Map<string, boolean>();
  private readonly undeclared = new Set<string>();
  private readonly placings = new Map<ContextShape, Map<string, XmlPlacing>>();
  private readonly contexts: XmlContexts;
  private readonly cells: XmlCells;
  private readonly sink: FactSink;
  private readonly name: string;

  constructor(name: string, cells: XmlCells, sink: FactSink) {
    this.name = name;
    this.contexts = new XmlContexts(name);
    this.cells = cells;
    this.sink = sink;
  }

  startAgain(): void {
    this.firstPass = false;
    this.needsSecondPass = false;
    this.facts = 0;
    this.placings.clear();
    this.undeclared.clear();
    this.sink.restart();
  }

  open(tag: SaxesTagNS, at: XmlCursor): void {
    if (at.depth === 1) this.inDefinition = tag.uri === XBRLI && (tag.local === 'context' || tag.local === 'unit');
    if (this.inDefinition) {
      if (this.firstPass) this.contexts.open(tag);
    } else if (this.openFact) throw at.fault(`<${this.openFact.name}> holds an element, and a fact holds only text`);
    else if (tag.attributes.contextRef && tag.uri !== INDICATORS) this.openFact = tag;
  }

  close(tag: SaxesTagNS, text: string, at: XmlCursor): void {
    if (this.inDefinition) {
      if (this.firstPass) this.contexts.close(tag, text, at);
    } else if (tag.uri === INDICATORS) {
      if (this.firstPass && tag.local === 'filingIndicator') this.addIndicator(tag, text.trim(), at);
    } else if (tag.attributes.contextRef) {
      this.openFact = undefined;
      if (!this.needsSecondPass) this.addFact(tag, tag.attributes.contextRef.value.trim(), text, at);
    } else if (at.depth === 1 && tag.uri !== LINK && text.trim()) {
      throw at.fault(`<${tag.name}> has a value and no contextRef`);
    }
  }

  private addIndicator(tag: SaxesTagNS, template: string, at: XmlCursor): void {
    const filed = isTrue(attribute(tag, 'filed') ?? 'true');
    if (this.indicators.get(template) === !filed) throw at.fault(`${template} is declared both filed and not filed`);
    this.indicators.set(detached(template), filed);
    requireWithin('factKinds', this.indicators.size, this.name);
    if (this.facts > 0) this.needsSecondPass = true;
  }

  private addFact(tag: SaxesTagNS, contextId: string, text: string, at: XmlCursor): void {
    const unitId = tag.attributes.unitRef?.value.trim();
    const context = this.contexts.get(contextId);
    const unit = unitId === undefined ? null : this.contexts.units.get(unitId);
    if (!context || unit === undefined) {
      const lacking = context ? `unit "${unitId}"` : `context "${contextId}"`;
      if (!this.firstPass) throw at.fault(`<${tag.name}> refers to the ${lacking}, which the file does not define`);
      this.needsSecondPass = true;
      return;
    }
    requireWithin('facts', ++this.facts, this.name);
    const nil = text.trim() === '' && isTrue(attribute(tag, 'nil') ?? '');
    const value = nil ? null : unit === null ? text : text.trim();
    for (const { placement, keys } of this.placing(tag, context, unit).places)
      this.sink.add(placement, keys(context.typed), value, at.line);
  }

  private placing(tag: SaxesTagNS, { shape }: Context, unit: string | null): XmlPlacing {
    const decimals = tag.attributes.decimals?.value.trim() ?? null;
    const key = this.keyOf(tag, unit, decimals);
    const known = remembered(this.placings, shape, () => new Map<string, XmlPlacing>());
    let placing = known.get(key);
    if (!placing) {
      const concept = { filed: detached(tag.name), expanded: detached(`{${tag.uri}}${tag.local}`) };
      placing = this.cells.place({ concept, context: shape, unit, decimals }, this.indicators);
      requireWithin('factKinds', Math.max(this.cells.size, known.size), this.name);
      for (const template of placing.undeclared) this.undeclared.add(template);
      known.set(key, placing);
    }
    return placing;
  }

  /** Neighbouring facts mostly share it, and a new text would have to be hashed again. */
  private keyOf({ local, uri }: SaxesTagNS, unit: string | null, decimals: string | null): string {
    const { last } = this;
    if (last?.local === local && last.uri === uri && last.unit === unit && last.decimals === decimals) return last.key;
    this.last = { local, uri, unit, decimals, key: JSON.stringify([local, unit, decimals, uri]) };
    return this.last.key;
  }

  content(): FilingContent {
    const shapes = this.placings.size > 0 ? [...this.placings.keys()] : this.contexts.shapes;
    // A context that names none must not borrow the entity or date of the others.
    const named = (values: string[]): string[] =>
      values.some(Boolean)
        ? distinct(values)
            .map((value) => value || 'none')
            .sort()
        : [];
    return {
      entities: named(shapes.map((shape) => shape.entity)),
      dates: named(shapes.map((shape) => shape.date)),
      indicators: this.indicators,
      facts: this.facts,
      gaps: this.facts > 0 ? lackingGaps(this.cells.lacking(this.indicators)) : [],
      findings: named([...this.undeclared]).map((template) =>
        templateNotDeclared(
          template,
          `The filing holds facts of ${template}, but its filing indicators do not declare that template as filed.`,
        ),
      ),
    };
  }
}

async function readInstance(
  source: XmlSource,
  taxonomy: TaxonomyExtract | null,
  stated: Partial<Series>,
  sink: FactSink,
): Promise<FilingContent> {
  const reader = new InstanceReader(source.name, new XmlCells(taxonomy, source.file, stated), sink);
  await readXmlEvents(source, reader);
  if (reader.needsSecondPass) {
    reader.startAgain();
    await readXmlEvents(source, reader);
  }
  return reader.content();
}

export async function openXmlInstance(source: XmlSource): Promise<Filing> {
  let entryPoint: string | undefined;
  await readXmlEvents(source, {
    open(tag) {
      if (tag.local === 'schemaRef' && tag.uri === LINK) entryPoint ??= attribute(tag, 'href')?.trim();
    },
    close: () => undefined,
    done: () => entryPoint !== undefined,
  });
  return {
    name: source.name,
    format: 'xbrl-xml',
    entryPoint: entryPoint || null,
    tableFiles: null,
    read: (taxonomy, stated, sink) => readInstance(source, taxonomy, stated, sink),
    close: () => undefined,
  };
}
