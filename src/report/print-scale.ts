import type { noticesView } from './notices-view.js';
import type { traceView } from './trace-view.js';

export function printScale(_view: {
  notices: ReturnType<typeof noticesView>;
  trace: ReturnType<typeof traceView>;
}): string {
  return 'fit-100';
}
