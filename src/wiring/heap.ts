import { setFlagsFromString } from 'node:v8';

/**
 * With memory to spare, V8 lets garbage grow to several times the live heap, which doubles the peak for a large XML
 * filing. It changes the whole process, so only the command line and the function call it, never the library.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--heap-growing-percent=50');
}
