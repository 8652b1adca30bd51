import type { ResponseBundle } from '../../../format/generated/types.js';
import type { Components } from '../../../questions/components/components.js';
import type { DisclosedResponse } from '../../../questions/disclosure/disclose.js';
import { Citations, type CitedBundle } from '../citations.js';
import type { Letter } from '../letter.js';
import { placeText, reportText } from '../prose.js';
import { figureView } from './figure.js';
import { filingView, type Submission } from './filing.js';
import { ownPath, type Uncut } from './own-path.js';
import { figurePoints, filingPoints, graveFindings, merged } from './points.js';

export interface AskedFigure {
  response: DisclosedResponse;
  components: Components | null;
  uncut: Uncut;
}

export interface FigureEvidence {
  bundle: ResponseBundle;
  cited: CitedBundle;
  /** The time of submission, as the bundle's own request states it. */
  submission: Submission;
  /** Whether the archive shows that another file has taken this one's place. */
  isReplaced: boolean;
  figures: [AskedFigure, ...AskedFigure[]];
}

/** The letter on how some figures came about. It is worded from what may be disclosed, and from nothing else. */
export function figureLetter({ bundle, cited, submission, isReplaced, figures }: FigureEvidence): Letter {
  const citations = new Citations();
  const cite = citations.from(cited);
  const several = figures.length > 1;
  const parts = figures.map(({ response, components, uncut }, at) => {
    const path = ownPath(response.answer, uncut);
    const view = figureView(response, components, path, cite);
    return {
      view: { ...view, number: several ? at + 1 : null, findings: graveFindings(response) },
      points: figurePoints(response, path, view, placeText(response.answer.xbrl_fact)),
    };
  });
  const { answer } = figures[0].response;
  return {
    subject: `Your request on our ${reportText(bundle)}`,
    templates: { body: 'reply/figure/letter', annex: 'reply/figure/annex' },
    view: {
      several,
      filing: { ...filingView(bundle, submission, answer, cite), isReplaced },
      figures: parts.map(({ view }) => view),
    },
    points: [...filingPoints(bundle, answer), ...merged(parts.map(({ points }) => points))],
    citations,
  };
}
