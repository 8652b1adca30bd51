import { join } from 'node:path';
import { pythonEnv } from '../../interop/servers/python.js';
import { atLeast, usage } from '../figures.js';
import { largeSubmission } from '../inputs/large-filing.js';
import { mediansInTurn } from '../measure.js';
import { packageOnce } from '../ours.js';
import { runPeer } from '../peer.js';

const XBRIDGE = 'eba-xbridge==2.2.1';

export async function* xbridge(folder: string) {
  const python = join(await pythonEnv('xbridge', [XBRIDGE]), 'python');
  const submission = await largeSubmission(folder, 'XML', 100_000);
  const [peer, ours] = await mediansInTurn(
    5,
    () => runPeer(python, 'xbridge-read.py', submission),
    () => packageOnce(submission),
  );
  yield usage(`${XBRIDGE} reads 100,000 XML facts`, peer);
  yield usage('package', ours);
  yield atLeast("xbridge's time over ours", peer.seconds / ours.seconds, 1.5);
}
