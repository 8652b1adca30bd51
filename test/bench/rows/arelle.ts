import { join } from 'node:path';
import { pythonEnv } from '../../interop/servers/python.js';
import { atLeast, usage } from '../figures.js';
import { largeSubmission, TABLES } from '../inputs/large-filing.js';
import { writeSchemaPackage } from '../inputs/schema-package.js';
import { mediansInTurn } from '../measure.js';
import { packageOnce } from '../ours.js';
import { runPeer } from '../peer.js';

const ARELLE = 'arelle-release==2.48.0';

export async function* arelle(folder: string) {
  const python = join(await pythonEnv('arelle', [ARELLE]), 'python');
  const submission = await largeSubmission(folder, 'XML', 100_000);
  const schemas = await writeSchemaPackage(folder, TABLES);
  const [peer, ours] = await mediansInTurn(
    3,
    () => runPeer(python, 'arelle-load.py', submission, schemas),
    () => packageOnce(submission),
  );
  yield usage(`${ARELLE} loads 100,000 XML facts`, peer);
  yield usage('package', ours);
  yield atLeast("Arelle's CPU over ours", peer.cpuSeconds / ours.cpuSeconds, 15);
  yield atLeast("Arelle's memory over ours", peer.peakMib / ours.peakMib, 6);
}
