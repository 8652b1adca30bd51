import { joined, wordsFor } from '../../base/wording.js';
import { type ExtractInfo, lineageCaveat } from '../../format/bundle-info.js';
import type { ExtractAnswers, ExtractContents } from '../../format/generated/types.js';
import { moduleText } from '../../format/module-names.js';
import { clockTime, fields } from '../display.js';
import { inlineAssets } from '../inline-assets.js';
import { standingOf } from '../statuses.js';
import { loadTemplate, stylesheet, templateFile } from '../templates.js';
import { figureView } from './figure-view.js';

/** All that the page is made from. Each is in the extract, so the page can be made again and compared. */
export interface ExtractEvidence {
  info: ExtractInfo;
  contents: ExtractContents;
  answers: ExtractAnswers;
  /** Whether it carries the list of the original's files. */
  hasManifest: boolean;
}

const COMPLETENESS = { complete: 'It records no gap', partial: 'It records gaps, which may concern other figures' };

function standingText({ standing, bundle }: ExtractContents): string {
  if (!standing) return 'Not known: no archive was consulted';
  const later = standing.later_versions.length > 0 && `(later versions: ${standing.later_versions.join(', ')})`;
  return joined([`It was ${standingOf(standing.current, bundle.kind)} when this extract was made`, later], ' ');
}

/** An extract's START-HERE.html. It has no script. */
export async function extractPage({ info, contents, answers, hasManifest }: ExtractEvidence): Promise<string> {
  const { bundle } = contents;
  const figures = answers.figures.map((figure, at) => ({ id: `figure-${at + 1}`, ...figureView(figure) }));
  return (await loadTemplate('extract/page'))({
    ...inlineAssets(stylesheet('extract/page.css'), ''),
    module: moduleText(bundle.module),
    bundle,
    caveat: lineageCaveat({ format: bundle.format, toolVersion: bundle.tool_version }),
    superseded: contents.standing?.current === false && standingText(contents),
    extract: fields({
      For: contents.recipient,
      Sealed: `${clockTime(info.sealedAt)}, by the bank’s clock`,
      Record: info.recorded
        ? `Number ${info.version} of this filing’s extracts in the bank’s archive`
        : 'In no archive',
      'Made by': `corep-evidence ${info.toolVersion}`,
    }),
    original: fields({
      Version: `${bundle.version} (${bundle.kind}), ${bundle.submission_id}`,
      Submitted: joined([clockTime(bundle.submitted_at), bundle.submitted_at_assumed && '(assumed)'], ' '),
      Sealed: `${clockTime(bundle.sealed_at)}, by the bank’s clock`,
      Standing: standingText(contents),
      Evidence: wordsFor(COMPLETENESS, bundle.status),
      'Bundle id': bundle.bundle_id,
    }),
    figures,
    attachments: contents.attachments,
    cited: answers.cited,
    hasManifest,
  });
}

/** The steps that verify a bundle by hand verify an extract too, so they are written once. */
export function extractReadme(): string {
  const ofBundle = templateFile('report/README.txt');
  const steps = ofBundle.slice(ofBundle.indexOf('VERIFYING BY HAND'), ofBundle.indexOf('WHAT THIS DOES NOT PROVE'));
  const worded = steps.trimEnd().replace(/\ba bundle\b/g, 'an extract');
  return templateFile('extract/README.txt').replace('STEPS', () => worded.replaceAll('bundle', 'extract'));
}
