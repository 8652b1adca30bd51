import { distinct } from '../../base/collections.js';
import { fitsPattern } from '../../base/names.js';
import { listed } from '../../base/wording.js';
import { type Finding, finding } from '../../format/notices.js';
import type { DbtRelation } from './projects.js';

/** From the sources down. Each layer is folder names or patterns, separated by `|`. */
export const DEFAULT_LAYERS = ['staging|stg|base', 'intermediate|int', 'marts|mart'];

/** By the outermost folder that names a layer, else by the model's prefix; -1 where neither does. */
function layerOf(relation: DbtRelation | undefined, layers: readonly string[]): number {
  if (relation?.kind !== 'model' || !relation.definition) return -1;
  const { folders, modelName } = relation.definition;
  const fits = (layer: string, word: string) =>
    layer.split('|').some((name) => fitsPattern(name.trim().toLowerCase(), word.toLowerCase()));
  const words = [...folders, modelName.split('_')[0] ?? ''];
  return words.map((word) => layers.findIndex((layer) => fits(layer, word))).find((index) => index >= 0) ?? -1;
}

/** A model outside every layer breaks none. */
export function layerBreaks(
  model: DbtRelation,
  byId: ReadonlyMap<string, DbtRelation>,
  layers: readonly string[],
): Finding[] {
  const layer = layerOf(model, layers);
  if (layer < 0) return [];
  const label = (index: number) => layers[index]?.split('|')[0];
  const parents = distinct(model.definition?.parents ?? []).flatMap((id) => byId.get(id) ?? []);
  const sources = parents.filter(({ kind }) => kind === 'source').map(({ name }) => name);
  const later = parents.filter((parent) => layerOf(parent, layers) > layer).map(({ name }) => name);
  const broken = (fault: string, remedy: string) =>
    finding(
      'LAYER_BREAK',
      model.name,
      `${model.name}, in the ${label(layer)} layer, ${fault} (${model.member}).`,
      remedy,
    );
  const findings: Finding[] = [];
  if (layer > 0 && sources.length > 0) {
    findings.push(
      broken(
        `reads a source directly: ${listed(sources)}`,
        `Read it through a ${label(0)} model, so that the checks on that model cover this one.`,
      ),
    );
  }
  if (layer === 0 && sources.length > 1) {
    findings.push(
      broken(
        `combines several sources: ${listed(sources)}`,
        `Give each source its own ${label(0)} model, and combine them in a later layer.`,
      ),
    );
  }
  if (later.length > 0) {
    findings.push(
      broken(
        `reads from a later layer: ${listed(later)}`,
        'Move the shared logic to an earlier layer, or this model to a later one.',
      ),
    );
  }
  return findings;
}
