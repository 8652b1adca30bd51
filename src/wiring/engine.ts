import { setFlagsFromString } from 'node:v8';

/**
 * Sets V8 for one run of some seconds, where its defaults suit a server. That changes the whole process, so only the
 * command line and the function call it, never the library.
 */
export function tuneEngine(): void {
  // With memory to spare, garbage grows to several times the live heap, which doubles the peak for a large XML filing.
  setFlagsFromString('--heap-growing-percent=80');
  // Optimising the SQL parser's WebAssembly takes over 100 MiB, and more time than it saves.
  setFlagsFromString('--no-wasm-dynamic-tiering');
  setFlagsFromString('--no-wasm-tier-up');
  // Node 20 spends a quarter of its CPU on optimising code that then hardly runs. Later releases lack this flag.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=500000');
}

/** Sets V8 for a server, where the garbage of one large answer would otherwise wait for that of the next three. */
export function tuneServerEngine(): void {
  setFlagsFromString('--heap-growing-percent=50');
}
