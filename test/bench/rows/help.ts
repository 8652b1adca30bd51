import { atMost, usage } from '../figures.js';
import { measure, mediansInTurn } from '../measure.js';
import { OURS } from '../ours.js';

export async function* help(folder: string) {
  const [node, ours] = await mediansInTurn(
    31,
    () => measure(folder, [process.execPath, '-e', '0']),
    () => measure(folder, [...OURS, '--help']),
  );
  yield usage('node -e 0', node);
  yield usage('--help', ours);
  yield atMost("our time over Node's", ours.seconds / node.seconds, 3);
}
