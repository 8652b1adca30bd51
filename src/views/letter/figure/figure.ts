import type { Components } from '../../../questions/components/components.js';
import type { DisclosedResponse } from '../../../questions/disclosure/disclose.js';
import type { Cite } from '../citations.js';
import { figureName } from '../prose.js';
import { annexView } from './annex.js';
import { checksView } from './checks.js';
import { componentsView } from './components-table.js';
import { filedView, valueText } from './filed.js';
import { methodView } from './method.js';
import type { OwnPath } from './own-path.js';
import { sourceDataView } from './source-data.js';
import { systemsView } from './systems.js';

export type FigureView = ReturnType<typeof figureView>;

/** One figure, in the order in which supervisors ask. */
export function figureView(response: DisclosedResponse, components: Components | null, path: OwnPath, cite: Cite) {
  const { answer } = response;
  return {
    name: figureName(answer.xbrl_fact),
    value: valueText(answer.xbrl_fact),
    filed: filedView(response, cite),
    method: methodView(answer, path, cite),
    components: components && componentsView(components, answer, cite),
    ...sourceDataView(answer, path, cite),
    checks: checksView(answer, path, cite),
    systems: systemsView(answer, path, cite),
    annex: annexView(answer, path, cite),
  };
}
