import { execFileSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { atMost, number, usage } from '../figures.js';
import { writeModuleRequest } from '../inputs/module-pipeline.js';
import { writeOwnFundsFiling } from '../inputs/own-funds-module.js';
import { mediansInTurn } from '../measure.js';
import { packageInto } from '../ours.js';

const FORMS = ['bare', 'long', 'wide'] as const;
const MOST_TIMES = { long: 2, wide: 4 };

function unpackedMegabytes(bundle: string): number {
  const totals = execFileSync('unzip', ['-Zt', bundle], { encoding: 'utf8' });
  return Number(/(\d+) bytes uncompressed/.exec(totals)[1]) / 1e6;
}

export async function* module(parent: string) {
  const folder = join(parent, 'module');
  const filing = await writeOwnFundsFiling(folder);
  const bundles = {};
  const runs = FORMS.map((form) => {
    const submission = writeModuleRequest(folder, form, filing);
    const required = form === 'bare' ? 'taxonomy' : undefined;
    return async () => {
      const result = await packageInto(mkdtempSync(join(folder, 'archive-')), { ...submission, required });
      bundles[form] = result.location;
      return result;
    };
  });
  const [bare, ...mapped] = await mediansInTurn(3, ...runs);
  yield usage(`package, ${number(filing.facts.length)} facts, bare`, bare);
  for (const [at, form] of FORMS.slice(1).entries()) {
    yield usage(`package, ${form} form`, mapped[at]);
    yield atMost('time against bare', mapped[at].seconds / bare.seconds, MOST_TIMES[form]);
    yield atMost('memory', mapped[at].peakMib, 768, 'MiB');
    yield atMost('unpacked', unpackedMegabytes(bundles[form]), 150, 'MB');
  }
}
