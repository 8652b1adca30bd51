import { setFlagsFromString } from 'node:v8';

/**
 * Sets V8 for one run of some seconds, where its defaults suit a server. That changes the whole process, so only the
 * command line and the function call it, never the library.
 */
export function tuneEngine(): void {
  limitGarbage();
  // Optimising the SQL parser's WebAssembly takes over 100 MiB, and more time than it saves.
  setFlagsFromString('--no-wasm-dynamic-tiering');
  setFlagsFromString('--no-wasm-tier-up');
  // Node 20 spends a quarter of its CPU on optimising code that then hardly runs. Later releases lack this flag.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=500000');
}

/** With memory to spare, V8 lets garbage grow to several times the live heap. A server needs only this setting. */
export function limitGarbage(): void {
  setFlagsFromString('--heap-growing-percent=50');
}
