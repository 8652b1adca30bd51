import { distinct, distinctValues, groupsOf, remembered } from '../../base/collections.js';
import type { LineageStep } from '../../format/generated/types.js';
import type { Hop, LineageNode } from './graph.js';
import type { PinnedColumn } from './pinned-columns.js';
import { aliasStep, stepOf } from './trace-parts.js';

/** A column that is read for several sets of rows is shown once, with all that any of them needs. */
function joinedHop([first, ...others]: readonly Hop[]): Hop | undefined {
  if (!first || others.length === 0) return first;
  const hops = [first, ...others];
  const transforms = hops.flatMap(({ transform }) => transform?.split(';\n') ?? []);
  return {
    ...first,
    transform: distinct(transforms).join(';\n') || null,
    inputs: hops.flatMap(({ inputs }) => inputs),
    filters: first.filters && distinctValues(hops.flatMap(({ filters }) => filters ?? [])),
  };
}

/** The steps of chains. Steps that say the same are one object, with one number. */
export class ChainSteps {
  private readonly ofPlaces = new Map<string, LineageStep[]>();
  private readonly byText = new Map<string, LineageStep>();
  private readonly numbers = new Map<LineageStep, number>();
  private readonly nodes = new Map<LineageNode, number>();
  private readonly mappingMember: string;

  constructor(mappingMember: string) {
    this.mappingMember = mappingMember;
  }

  /** A view that two runs read is pinned twice, and both versions often give the same step. */
  along(path: readonly PinnedColumn[]): LineageStep[] {
    const keyOf = ({ node, column }: PinnedColumn) =>
      `${remembered(this.nodes, node, () => this.nodes.size)} ${column}`;
    const steps = [...groupsOf(path, keyOf).values()].flatMap((places) =>
      remembered(this.ofPlaces, places.map(({ id }) => id).join(), () =>
        this.at(places).map((step) => this.shared(step)),
      ),
    );
    return distinct(steps);
  }

  /** The steps of one column of one table. */
  at(places: readonly [PinnedColumn, ...PinnedColumn[]]): LineageStep[] {
    const [place] = places;
    const hop = joinedHop(places.flatMap((one) => one.hop ?? []));
    const aliases = place.node.aliases.map((alias) => aliasStep(place, alias, this.mappingMember));
    return hop ? [stepOf(place, hop, this.mappingMember), ...aliases] : aliases;
  }

  keyOf(chain: readonly LineageStep[]): string {
    return chain.map((step) => remembered(this.numbers, step, () => this.numbers.size)).join();
  }

  private shared(step: LineageStep): LineageStep {
    return remembered(this.byText, JSON.stringify(step), () => step);
  }
}
