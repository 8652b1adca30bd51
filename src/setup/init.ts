import { join, resolve } from 'node:path';
import { EvidenceError } from '../base/errors.js';
import { requireWithin } from '../base/limits.js';
import type { Filing, FilingContent, Placement } from '../evidence/filing/filing.js';
import { identify } from '../evidence/filing/identify.js';
import { openFiling } from '../evidence/filing/open-filing.js';
import type { Inputs } from '../evidence/input-ports.js';
import type { Series } from '../format/bundle-info.js';
import type { Fact } from '../format/fact.js';
import type { InitResult, TaxonomyExtract } from '../format/generated/types.js';
import { parseConforming } from '../format/schemas.js';
import { TemplateNames } from '../format/template-names.js';
import { collectTaxonomy } from '../packaging/collect/collect-taxonomy.js';
import { Gathering } from '../packaging/collect/gathering.js';
import { mappingSkeleton } from './mapping-skeleton.js';
import { writeNewFiles } from './new-files.js';
import { type NamedExport, proposeMapping } from './proposal/propose.js';
import { requestSkeleton } from './request-skeleton.js';
import { fillTemplate } from './yaml-text.js';

/** Paths are as typed in the working folder. */
export interface InitOptions {
  filing: string;
  taxonomy: string[];
  output: string;
  stated: Partial<Series>;
  allCells?: boolean;
  marts?: NamedExport[];
  /** dbt's target folders. */
  dbt?: string[];
}

async function openNamed(typed: string, inputs: Inputs, workspace: string): Promise<Filing> {
  const [file, second] = await inputs.find(typed);
  if (!file || second || file.name.includes('/'))
    throw new EvidenceError('FILING_UNREADABLE', `There is no file ${typed}. Name the one file that is sent.`);
  requireWithin('filingBytes', file.size, typed);
  if (!file.location.startsWith('s3://')) return openFiling(file.location, file.name);
  await file.copyTo(join(workspace, 'filing'));
  return openFiling(join(workspace, 'filing'), file.name);
}

/** In packaging a bad taxonomy is a gap. Here it stops the work, as a second run could not replace the files. */
async function taxonomyOf(paths: string[], filing: Filing, gathering: Gathering): Promise<TaxonomyExtract | null> {
  await collectTaxonomy(paths, filing, gathering);
  const fault = gathering.gaps[0]?.gap;
  if (fault) {
    const problem = fault.code === 'EVIDENCE_NOT_FOUND' ? `There is no taxonomy at ${fault.subject}.` : fault.message;
    throw new EvidenceError('INPUT_UNREADABLE', `${problem} Correct --taxonomy, or leave it out.`);
  }
  const [extract] = await gathering.sources('taxonomy');
  return extract ? parseConforming('taxonomy', extract.bytes, extract.member) : null;
}

function seriesOf(filing: Filing, content: FilingContent, stated: Partial<Series>): Series {
  try {
    return identify(filing, content, stated);
  } catch (cause) {
    if (!(cause instanceof EvidenceError)) throw cause;
    const message = `${cause.message} With init, --entity, --module and --date stand for those keys.`;
    throw new EvidenceError(cause.code, message, { cause });
  }
}

async function readFiling(options: InitOptions, inputs: Inputs, workspace: string) {
  const filing = await openNamed(options.filing, inputs, workspace);
  try {
    const taxonomy = await taxonomyOf(options.taxonomy, filing, new Gathering(workspace, inputs));
    const names = new TemplateNames(taxonomy?.names);
    const placements = new Set<Placement>();
    // The values are needed only to be found in the exports.
    const values: Fact[] = [];
    const content = await filing.read(taxonomy, options.stated, {
      add(placement, keys, value) {
        placements.add(placement);
        if (options.marts?.length) values.push({ kind: placement.kind, keys, value });
      },
      restart() {
        placements.clear();
        values.length = 0;
      },
    });
    return { series: seriesOf(filing, content, options.stated), facts: content.facts, values, placements, names };
  } finally {
    filing.close();
  }
}

/** Writes the settings, request and mapping that a filing needs, with everything that it cannot know left out. */
export async function initFolder(options: InitOptions, inputs: Inputs, workspace: string): Promise<InitResult> {
  const folder = resolve(options.output);
  const { series, facts, values, placements, names } = await readFiling(options, inputs, workspace);
  const { marts: named = [], dbt = [] } = options;
  const proposal = await proposeMapping({ series, facts: values, names }, named, dbt, inputs);
  const entries = proposal.rules.filter(({ doubt }) => !doubt);
  const marts = named.map((mart) => ({ ...mart, isUsed: entries.some((rule) => rule.source_table === mart.table) }));
  const mapping = await mappingSkeleton(
    placements,
    options.allCells ? Number.POSITIVE_INFINITY : undefined,
    names,
    proposal,
  );
  const files = [
    { path: join(folder, 'request.yaml'), text: await requestSkeleton({ ...options, series, dbt, marts }, folder) },
    { path: join(folder, 'mapping.yaml'), text: mapping.text },
    { path: join(folder, 'corep-evidence.yaml'), text: await fillTemplate('corep-evidence.yaml'), shared: true },
  ];
  const written = await writeNewFiles(files);
  return {
    entity: series.entity,
    module: series.module,
    reference_date: series.referenceDate,
    facts,
    cells: mapping.cells,
    cells_listed: mapping.listed,
    cells_unplaced: mapping.unplaced,
    folder,
    written,
    kept: files.map(({ path }) => path).filter((path) => !written.includes(path)),
    cells_mapped: proposal.mapped.size,
    cells_explained: entries.reduce((sum, rule) => sum + rule.cells_explained, 0),
    rules: proposal.rules,
    notes: proposal.notes,
  };
}
